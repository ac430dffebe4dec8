package octa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import octa.Octa;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriftIT {
    private static final Path CASES = Octa.CHECKOUT.resolve("src/test/resources/octa/drift/cases");
    private static final String LANDING =
            Octa.CHECKOUT.resolve("examples/landing").toString();

    @TempDir
    private Path folder;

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

    /** The cases themselves run inside Quarkus. This shows that a trimmed runtime or a binary has their encodings. */
    @Test
    void thePackagedApplicationReadsTheTextCases() throws IOException {
        Path cases = CASES.resolveSibling("text-cases");
        JsonNode expected =
                new ObjectMapper().readTree(cases.resolve("cases.json").toFile());
        JsonNode tables = Octa.in(folder)
                .run("--schema-drift", cases.toString(), "--per", "folder", "-f", "json")
                .json()
                .get("tables");
        assertThat(tables)
                .filteredOn(table -> expected.path(table.get("path").asText()).has("columns"))
                .filteredOn(table ->
                        expected.get(table.get("path").asText()).get("options").isEmpty())
                .hasSizeGreaterThan(20)
                .allSatisfy(table -> assertThat(table.at("/variants/0/columns"))
                        .map(column -> column.get("name") + "," + column.get("type"))
                        .isEqualTo(expected.get(table.get("path").asText())
                                .get("columns")
                                .valueStream()
                                .map(column -> column.get(0) + "," + column.get(1))
                                .toList()));
    }
}
