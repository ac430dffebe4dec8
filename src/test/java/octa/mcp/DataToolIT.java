package octa.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.McpSession;
import octa.Octa;
import octa.drift.Landing;
import octa.table.TableSourceContract;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataToolIT {
    private static final String TOOL = "compare_data";

    @TempDir
    private Path folder;

    @Test
    void theCommandLineAndMcpGiveTheSamePayload() throws IOException {
        new Landing(folder)
                .file("old/a.csv", "id,n,x,at\n1,1,1.0,now\n2,1,NA,now\n")
                .file("new/a.jsonl", "{\"id\": 1, \"n\": 1, \"x\": 1.0000001}\n{\"id\": 2, \"n\": 1, \"x\": 2.5}\n");
        Octa octa = Octa.in(folder);
        try (var session =
                new McpSession(octa, "--mcp-read-only", "--mcp-sandbox", "--mcp-allow", "old", "--mcp-allow", "new")) {
            JsonNode answer = session.call(TOOL, """
                    {"tables": ["old", "new"], "key": ["id", "n"], "tolerance": 1e-6, "ignore_columns": ["at"], "per": "file",
                     "null_values": ["NA"]}""");
            Octa.Result printed = octa.shell(
                    "octa --compare-data old new --key id,n --tolerance 1e-6 --ignore-column at --per file --null-value NA -f json");
            assertThat(printed.exit()).isOne();
            assertThat(answer.at("/tables/0/changed").asInt()).isOne();
            assertFitsItsSchema(answer, session);
            assertThat(withoutTimes(answer)).isEqualTo(withoutTimes(printed.json()));
            assertThat(session.failure(TOOL, "{\"tables\": [\"old\", \".\"]}")).contains("outside the sandbox");
            assertThat(session.failure(TOOL, "{\"tables\": [\"old\"]}")).contains("two locations");
            assertThat(session.failure(TOOL, "{\"tables\": [\"old\", \"new\"], \"per\": \"row\"}"))
                    .contains("file, folder or table");
        }
    }

    @Test
    void twoVersionsOfOneTableAreComparedInsideTheSandbox() throws IOException {
        TableSourceContract.copy(
                TableSourceContract.CASES.resolve("delta-partitioned-checkpoint/table"), folder.resolve("t"));
        Octa octa = Octa.in(folder);
        try (var session = new McpSession(octa, "--mcp-sandbox", "--mcp-allow", "t")) {
            JsonNode answer =
                    session.call(TOOL, "{\"tables\": [\"t\", \"t\"], \"old_version\": \"0\", \"new_version\": \"1\"}");
            Octa.Result printed = octa.shell("octa --compare-data t t --old-version 0 --new-version 1 -f json");
            assertThat(printed.exit()).isOne();
            assertThat(answer.at("/scope/read").findValuesAsText("version")).containsExactly("0", "1");
            assertFitsItsSchema(answer, session);
            assertThat(withoutTimes(answer)).isEqualTo(withoutTimes(printed.json()));
            assertThat(session.failure(TOOL, "{\"tables\": [\"t\", \"metadata/v1.metadata.json\"]}"))
                    .contains("outside the sandbox");
        }
    }

    @Test
    void theAnswerFitsTheBudgetAndKeepsTheTablesThatDiffer() throws IOException {
        var files = new Landing(folder);
        for (int i = 10; i < 60; i++) {
            files.file("old/" + i + ".csv", "id\n1\n").file("new/" + i + ".csv", i == 59 ? "id\n2\n" : "id\n1\n");
        }
        try (var session = new McpSession(Octa.in(folder).with("OCTA_MCP_RESPONSE_BYTE_BUDGET", "3000"))) {
            JsonNode cut = session.call(TOOL, "{\"tables\": [\"old\", \"new\"], \"per\": \"file\"}");
            assertThat(cut.toString().getBytes(UTF_8)).hasSizeBetween(2500, 3000);
            assertThat(cut.get("truncated").asBoolean()).isTrue();
            assertThat(cut.get("row_counts")).hasToString("[50,50]");
            assertThat(cut.get("tables").findValuesAsText("path")).endsWith("59");
            assertFitsItsSchema(cut, session);
        }
    }

    @Test
    void aRulesFileMustLieInTheSandbox() throws IOException {
        String rules = "version: 1\ndefaults: {key: id, abs_tolerance: 0.1}\n";
        new Landing(folder)
                .file("in/old.csv", "id,x\n1,1.25\n")
                .file("in/new.csv", "id,x\n1,1.3\n")
                .file("in/rules.yaml", rules)
                .file("rules.yaml", rules);
        String call = "{\"tables\": [\"in/old.csv\", \"in/new.csv\"], \"rules\": \"%s\"}";
        try (var session = new McpSession(Octa.in(folder), "--mcp-sandbox", "--mcp-allow", "in")) {
            JsonNode answer = session.call(TOOL, call.formatted("in/rules.yaml"));
            assertThat(answer.get("same_data").asBoolean()).isTrue();
            assertFitsItsSchema(answer, session);
            assertThat(session.failure(TOOL, call.formatted("rules.yaml"))).contains("outside the sandbox");
        }
    }

    @Test
    @Tag("jvm")
    void longCellsAndManyColumnsNeedNoMoreMemoryThanTheAnswer() throws IOException {
        String header =
                IntStream.range(1, 5000).mapToObj(column -> ",c" + column).collect(Collectors.joining());
        for (int side : List.of(1, 2)) {
            write("long" + side + ".csv", "id,note", 100, "," + "a".repeat(1 << 20) + side);
            write("wide" + side + ".csv", "id" + header, 200, ("," + side).repeat(4999));
        }

        try (var session = new McpSession(Octa.in(folder).with("OCTA_JAVA_OPTS", "-Xmx192m"))) {
            Map.of("long", 100, "wide", 200).forEach((name, rows) -> {
                JsonNode answer = assertDoesNotThrow(() -> session.call(
                        TOOL, "{\"tables\": [\"%1$s1.csv\", \"%1$s2.csv\"], \"key\": [\"id\"]}".formatted(name)));
                assertThat(answer.get("changed").asInt()).isEqualTo(rows);
                assertThat(answer.get("truncated").asBoolean()).isTrue();
                assertThat(answer.toString()).hasSizeLessThan(100_000);
            });
        }
    }

    private void write(String name, String header, int rows, String cells) throws IOException {
        try (var out = Files.newBufferedWriter(folder.resolve(name))) {
            out.write(header + "\n");
            for (int id = 0; id < rows; id++) {
                out.write(id + cells + "\n");
            }
        }
    }

    private static void assertFitsItsSchema(JsonNode payload, McpSession session) throws IOException {
        JsonNode schema = session.await(session.request("tools/list", "{}"))
                .at("/result/tools")
                .valueStream()
                .filter(tool -> tool.get("name").asText().equals(TOOL))
                .findFirst()
                .orElseThrow()
                .get("outputSchema");
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(schema)
                        .validate(payload))
                .isEmpty();
    }

    private static JsonNode withoutTimes(JsonNode payload) {
        ((ObjectNode) payload.get("scope")).remove(List.of("started", "finished"));
        return payload;
    }
}
