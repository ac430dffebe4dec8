package octa;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The JVM ignores a directive that matches nothing, so a renamed class would silently cost speed. */
class JitDirectivesTest {
    private static final Pattern METHODS = Pattern.compile("\"[+-]?([\\w/*]+)\\.([\\w*]+)\"");

    @Test
    void everyPatternNamesRealCode() throws IOException, ClassNotFoundException {
        List<MatchResult> patterns = METHODS.matcher(Files.readString(Path.of("scripts/lib/jit.json")))
                .results()
                .toList();
        assertThat(patterns).isNotEmpty();
        for (MatchResult pattern : patterns) {
            String type = pattern.group(1);
            if (type.endsWith("/*")) {
                assertThat(Path.of("target/classes", type.replace("/*", ""))).isDirectoryContaining("glob:**.class");
            } else {
                assertThat(Class.forName(type.replace('/', '.')).getDeclaredMethods())
                        .as(pattern.group())
                        .extracting(Method::getName)
                        .anyMatch(name -> name.matches(pattern.group(2).replace("*", ".*")));
            }
        }
    }
}
