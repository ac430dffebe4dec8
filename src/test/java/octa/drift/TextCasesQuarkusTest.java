package octa.drift;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.Octa;
import octa.cli.InQuarkus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as real programs write them. The answers are model-labelled. */
@QuarkusTest
@TestProfile(InQuarkus.Profile.class)
class TextCasesQuarkusTest {
    @Inject
    InQuarkus octa;

    private static final Path CASES = Octa.CHECKOUT.resolve("src/test/resources/octa/drift/text-cases");
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    private Path folder;

    static Stream<String> cases() throws IOException {
        return expectations().propertyStream().map(Map.Entry::getKey);
    }

    private static JsonNode expectations() throws IOException {
        return JSON.readTree(CASES.resolve("cases.json").toFile());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aCaseGivesItsExpectedAnswer(String name) throws IOException {
        JsonNode wanted = expectations().get(name);
        List<String> args =
                new ArrayList<>(List.of("--schema-drift", CASES.resolve(name).toString(), "-f", "json"));
        wanted.get("options").forEach(option -> args.add(option.asText()));
        Octa.Result result = octa.run(args.toArray(String[]::new));
        JsonNode payload = result.json();
        for (Map.Entry<String, JsonNode> expected : wanted.properties()) {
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
        JsonNode warnings = octa.run("--schema-drift", folder.toString(), "-f", "json")
                .json()
                .get("warnings");
        assertThat(warnings).hasSize(1);
        assertThat(warnings.at("/0/message").asText()).contains("--null-value='--'", "24 more files");
        JsonNode mended = octa.run("--schema-drift", folder.toString(), "-f", "json", "--null-value=--")
                .json();
        assertThat(mended.at("/variants/0/columns/1/type").asText()).isEqualTo("Int64");
    }

    @Test
    void theOptionsReachTheReader() {
        new Landing(folder).file("a.csv", "x,y\nid,name\n% note\n1,'a, ^'b'\n2,3\n");
        String options = "--header-row 2 --footer-rows 1 --quote ' --escape ^ --comment % --encoding latin1";
        JsonNode payload = octa.run(("--schema-drift " + folder + " -f json " + options).split(" "))
                .json();
        assertThat(pick(payload.at("/variants/0/columns"), "name", "type"))
                .hasToString("[[\"id\",\"Int64\"],[\"name\",\"Utf8\"]]");
        assertThat(payload.get("warnings")).isEmpty();
    }
}
