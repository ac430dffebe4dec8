package octa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import octa.Octa;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@QuarkusTest
@TestProfile(InQuarkus.Profile.class)
class DriftQuarkusTest {
    @Inject
    InQuarkus octa;

    private static final Path CASES = Octa.CHECKOUT.resolve("src/test/resources/octa/drift/cases");
    private static final String LANDING =
            Octa.CHECKOUT.resolve("examples/landing").toString();
    private static final ObjectMapper JSON = new ObjectMapper();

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
            JsonNode found = switch (expected.getKey()) {
                case "options" -> expected.getValue();
                case "exit" -> JSON.valueToTree(result.exit());
                case "variant_sizes" -> JSON.valueToTree(payload.get("variants").findValues("file_count"));
                case "skipped" -> JSON.valueToTree(payload.get("skipped").findValues("file"));
                case "columns" -> pick(payload.at("/variants/0/columns"), "name", "type");
                case "unified" -> pick(payload.get("unified_schema"), "name", "type");
                case "drift" -> pick(payload.get("drift"), "column", "kind", "severity");
                case "evidence" -> payload.at("/drift/0/evidence");
                default -> payload.get(expected.getKey());
            };
            assertThat(found).as("%s in %s", expected.getKey(), result).isEqualTo(expected.getValue());
        }
    }

    @Test
    void anIcebergMetadataFileIsASubjectOrABaseline() throws IOException {
        Path table = Octa.CHECKOUT.resolve("src/test/resources/octa/table/cases/iceberg-column-renamed/table");
        String before;
        try (Stream<Path> files = Files.list(table.resolve("metadata"))) {
            before = files.map(Path::toString)
                    .filter(name -> name.contains("/00001-"))
                    .findFirst()
                    .orElseThrow();
        }
        JsonNode then = octa.run("--schema-drift", before, "-f", "json").json();
        assertThat(then.get("table")).hasToString("{\"format\":\"iceberg\",\"version\":1,\"live_files\":1}");
        assertThat(then.at("/variants/0/columns").findValuesAsText("name")).containsExactly("id", "amount", "region");
        Octa.Result since = octa.run("--schema-drift", table.toString(), "--baseline", before);
        assertThat(since.exit()).as("%s", since).isOne();
        assertThat(since.stdout()).contains("amount", "total");
    }

    @Test
    void offATerminalTheEntriesComeAsTsvAndTheSummaryOnStderr() {
        Octa.Result result = octa.run("--schema-drift", LANDING);
        assertThat(result.exit()).isOne();
        assertThat(result.stdout().lines())
                .containsExactly(
                        "severity\tkind\tcolumn\texpected\tfound\tfile_count\texample\tevidence",
                        "breaking\ttype\tamount\tFloat64\tUtf8\t1\torders-2026-10-06.csv\tline 4: pending",
                        "compatible\tadded\tcoupon\t\tUtf8\t2\torders-2026-10-07.csv\t");
        assertThat(result.stderr()).hasLineCount(1).startsWith("Breaking drift: 8 files, 3 variants");
    }

    @Test
    void anIncompleteScanExitsWithTwoAndNamesTheFileEvenWhenQuiet() {
        Octa.Result result =
                octa.run("-q", "--schema-drift", CASES.resolve("broken-parts").toString());
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.stderr()).hasLineCount(3).contains("octa: empty.parquet: the file is empty");
    }

    @ParameterizedTest
    @CsvSource({
        "nowhere, no such file or folder",
        ". -f paths, 'must be one of table, tsv, csv, json, jsonl, html, junit, duckdb'",
        ". --recursive --no-recursive, contradict",
        ". --per folder --no-recursive, cannot be used with --no-recursive",
        ". --fail-on never, 'any, compatible, breaking'",
        ". --baseline gone.csv, gone.csv: no such file",
        ". --accept, give one",
        ". --per folder --save-schema s.json, cannot be used with --per",
        ". --per folder -f duckdb, cannot be used with --per",
        ". --one-way, does not belong to --schema-drift"
    })
    void badUsageIsOneLineThatNamesTheCause(String args, String cause) {
        assertThat(octa.run(("--schema-drift " + args).split(" ", -1)).failure())
                .contains(cause);
    }

    private static JsonNode pick(JsonNode objects, String... keys) {
        return objects.isNull()
                ? objects
                : JSON.valueToTree(objects.valueStream()
                        .map(object -> Stream.of(keys).map(object::get).toList())
                        .toList());
    }
}
