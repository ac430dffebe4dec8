package octa.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import octa.Octa;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Small inputs after public bug reports against other tools. The answers are model-labelled. */
class ReportCasesIT {
    private static final Path CASES = Octa.CHECKOUT.resolve("src/test/resources/report-cases");

    @TempDir
    private Path home;

    static Stream<Named<Map.Entry<String, JsonNode>>> cases() throws IOException {
        return new ObjectMapper()
                .readTree(CASES.resolve("cases.json").toFile()).properties().stream()
                        .map(one -> Named.of(one.getKey(), one));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aCaseGivesItsExpectedAnswer(Map.Entry<String, JsonNode> named) {
        JsonNode expected = named.getValue();
        String[] args = Stream.concat(expected.get("args").valueStream().map(JsonNode::asText), Stream.of("-f", "json"))
                .toArray(String[]::new);
        Octa.Result result =
                new Octa(CASES.resolve(named.getKey()), Octa.in(home).variables()).run(args);
        assertThat(expected.get("exit"))
                .as("%s: %s", expected.get("why"), result)
                .extracting(JsonNode::asInt)
                .contains(result.exit());
        if (expected.has("changed")) {
            assertThat(result.json().get("changed")).isEqualTo(expected.get("changed"));
        }
        if (expected.has("names")) {
            assertThat(result.stderr()).contains(expected.get("names").asText());
        }
    }
}
