package octa.drift;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.Octa;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as real programs write them. The answers are model-labelled; none of them is left as ambiguous. */
class TextCasesIT {
    private static final Path CASES = Octa.CHECKOUT.resolve("src/test/resources/octa/drift/text-cases");
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    private Path folder;

    static Stream<Named<Map.Entry<String, JsonNode>>> cases() throws IOException {
        return JSON.readTree(CASES.resolve("cases.json").toFile()).properties().stream()
                .map(one -> Named.of(one.getKey(), one));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aCaseGivesItsExpectedAnswer(Map.Entry<String, JsonNode> named) {
        List<String> args = new ArrayList<>(
                List.of("--schema-drift", CASES.resolve(named.getKey()).toString(), "-f", "json"));
        named.getValue().get("options").forEach(option -> args.add(option.asText()));
        Octa.Result result = Octa.in(folder).run(args.toArray(String[]::new));
        JsonNode payload = result.json();
        for (Map.Entry<String, JsonNode> expected : named.getValue().properties()) {
            if (expected.getKey().equals("exit_in")) {
                assertThat(expected.getValue()).extracting(JsonNode::asInt).contains(result.exit());
                continue;
            }
            JsonNode found = switch (expected.getKey()) {
                case "options", "or_ambiguous" -> expected.getValue();
                case "exit" -> JSON.valueToTree(result.exit());
                case "variant_sizes" -> JSON.valueToTree(payload.get("variants").findValues("file_count"));
                case "skipped" -> JSON.valueToTree(payload.get("skipped").findValues("file"));
                case "columns" -> pick(payload.at("/variants/0/columns"), "name", "type");
                case "drift" -> pick(payload.get("drift"), "column", "kind", "severity");
                default -> payload.get(expected.getKey());
            };
            assertThat(found).as("%s in %s", expected.getKey(), result).isEqualTo(expected.getValue());
        }
    }

    private static JsonNode pick(JsonNode entries, String... fields) {
        return JSON.valueToTree(entries.valueStream()
                .map(entry -> Stream.of(fields).map(entry::get).toList())
                .toList());
    }

    @Test
    void manyFilesGiveOneWarningWhoseAdviceWorks() {
        var landing = new Landing(folder);
        IntStream.range(0, 25).forEach(i -> landing.file(i + ".csv", "id,n\n" + "1,2\n".repeat(i + 1) + "3,--\n"));
        JsonNode warnings =
                Octa.in(folder).run("--schema-drift", ".", "-f", "json").json().get("warnings");
        assertThat(warnings).hasSize(1);
        assertThat(warnings.at("/0/message").asText()).contains("--null-value='--'", "24 more files");
        JsonNode mended = Octa.in(folder)
                .run("--schema-drift", ".", "-f", "json", "--null-value=--")
                .json();
        assertThat(mended.at("/variants/0/columns/1/type").asText()).isEqualTo("Int64");
    }

    @Test
    void theOptionsReachTheReader() {
        new Landing(folder).file("a.csv", "x,y\nid,name\n% note\n1,'a, ^'b'\n2,3\n");
        String options = "--header-row 2 --footer-rows 1 --quote ' --escape ^ --comment % --encoding latin1";
        JsonNode payload = Octa.in(folder)
                .run(("--schema-drift . -f json " + options).split(" "))
                .json();
        assertThat(pick(payload.at("/variants/0/columns"), "name", "type"))
                .hasToString("[[\"id\",\"Int64\"],[\"name\",\"Utf8\"]]");
        assertThat(payload.get("warnings")).isEmpty();
    }
}
