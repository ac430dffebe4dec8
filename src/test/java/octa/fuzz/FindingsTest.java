package octa.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each input that a fuzzer has failed on lies in a folder named after that fuzzer. */
class FindingsTest {
    static List<Path> inputs() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/fuzz"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void anInputIsReadOrRefusedInWords(Path input) throws ReflectiveOperationException {
        Method target = Class.forName("octa.fuzz." + input.getParent().getFileName() + "Fuzzer")
                .getMethod("fuzzerTestOneInput", byte[].class);
        assertThatCode(() -> target.invoke(null, (Object) Files.readAllBytes(input)))
                .doesNotThrowAnyException();
    }
}
