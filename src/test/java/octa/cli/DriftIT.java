package octa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import octa.Octa;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DriftIT {
    private static final Path CASES = Octa.CHECKOUT.resolve("src/test/resources/octa/drift/cases");
    private static final String LANDING =
            Octa.CHECKOUT.resolve("examples/landing").toString();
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
    void offATerminalTheEntriesComeAsTsvAndTheSummaryOnStderr() {
        Octa.Result result = Octa.in(folder).run("--schema-drift", LANDING);
        assertThat(result.exit()).isOne();
        assertThat(result.stdout().lines())
                .containsExactly(
                        "severity\tkind\tcolumn\texpected\tfound\tfile_count\texample\tevidence",
                        "breaking\ttype\tamount\tFloat64\tUtf8\t1\torders-2026-10-06.csv\tline 4: pending",
                        "compatible\tadded\tcoupon\t\tUtf8\t2\torders-2026-10-07.csv\t");
        assertThat(result.stderr()).hasLineCount(1).startsWith("Breaking drift: 8 files, 3 variants");
    }

    @Test
    void aSavedSchemaGatesLaterBatchesAtTheChosenSeverity() {
        Octa octa = Octa.in(folder);
        assertThat(octa.run("--schema-drift", LANDING, "--include", "*-01.csv", "--save-schema", "orders.json")
                        .exit())
                .isZero();
        Function<String, Integer> exit = level -> octa.run(
                        "--schema-drift",
                        LANDING,
                        "--include",
                        "*-0[78].csv",
                        "--baseline",
                        "orders.json",
                        "--fail-on",
                        level)
                .exit();
        assertThat(Stream.of("compatible", "breaking").map(exit)).containsExactly(1, 0);
    }

    @Test
    void acceptRewritesASavedSchemaOnlyAfterACompleteScan() throws IOException {
        Octa octa = Octa.in(folder);
        octa.run("--schema-drift", LANDING + "/orders-2026-10-01.csv", "--save-schema", "orders.json");
        String before = Files.readString(folder.resolve("orders.json"));
        Octa.Result refused = octa.run(
                "--schema-drift", CASES.resolve("broken-parts").toString(), "--baseline", "orders.json", "--accept");
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.stderr()).contains("--accept is refused");
        assertThat(folder.resolve("orders.json")).hasContent(before);
        assertThat(octa.run("--schema-drift", LANDING, "--baseline", "orders.json", "--accept")
                        .exit())
                .isZero();
        assertThat(octa.run("--schema-drift", LANDING, "--baseline", "orders.json")
                        .exit())
                .isZero();
        Files.writeString(folder.resolve("data.csv"), "id\n1\n");
        assertThat(octa.run("--schema-drift", LANDING, "--baseline", "data.csv", "--accept")
                        .failure())
                .contains("never changes a data file");
    }

    @Test
    void anIncompleteScanExitsWithTwoAndNamesTheFileEvenWhenQuiet() {
        Octa.Result result = Octa.in(folder)
                .run("-q", "--schema-drift", CASES.resolve("broken-parts").toString());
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
        assertThat(Octa.in(folder)
                        .run(("--schema-drift " + args).split(" ", -1))
                        .failure())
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
