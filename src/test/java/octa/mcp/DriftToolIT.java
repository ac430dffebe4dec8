package octa.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import octa.McpSession;
import octa.Octa;
import octa.drift.Landing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriftToolIT {
    private static final String TOOL = "schema_drift";

    @TempDir
    private Path folder;

    @Test
    void theCliAndMcpGiveTheSamePayload() throws IOException {
        new Landing(folder)
                .file("in/a.csv", "id;Amount\n1;NA\n2;3\n")
                .file("in/b.csv", "id;amount\n1;4\n")
                .file("in/day=2/part-0", "id;amount;x\n1;late;2\n")
                .file("in/old.log", "words")
                .file("expected.csv", "id;amount\n1;2.5\n");
        Octa octa = Octa.in(folder);
        try (var session = new McpSession(octa, "--mcp-read-only")) {
            JsonNode everyOption = session.call(TOOL, """
                    {"path": "in", "recursive": true, "ignore_case": true, "limit": 1, "include": ["*"], "exclude": ["*.log"],
                     "baseline": "expected.csv", "read_as": "csv", "delimiter": ";", "null_values": ["NA"]}""");
            assertThat(withoutTimes(everyOption))
                    .isEqualTo(withoutTimes(octa.shell(
                                    "octa --schema-drift in --recursive --ignore-case --limit 1 --include '*' --exclude '*.log'"
                                            + " --baseline expected.csv --read-as csv --delimiter ';' --null-value NA -f json")
                            .json()));
            assertThat(everyOption.get("drift").findValuesAsText("kind")).containsExactly("type", "partition", "added");
            assertThat(everyOption.get("truncated").asBoolean()).isTrue();

            JsonNode headless = session.call(TOOL, "{\"path\": \"in\", \"header\": false}");
            assertThat(withoutTimes(headless))
                    .isEqualTo(withoutTimes(octa.shell("octa --schema-drift in --no-header -f json")
                            .json()));
            assertThat(headless.at("/variants/0/columns/0/name").asText()).isEqualTo("column_1");

            JsonNode perFolder = session.call(
                    TOOL, "{\"path\": \".\", \"per\": \"folder\", \"strict_format\": true, \"plain_files\": true}");
            assertThat(withoutTimes(perFolder))
                    .isEqualTo(withoutTimes(
                            octa.shell("octa --schema-drift . --per folder --strict-format --plain-files -f json")
                                    .json()));
            assertThat(perFolder.get("tables").findValuesAsText("path")).containsExactly(".", "in");
            assertThat(session.notifications())
                    .extracting(note -> note.get("method").asText())
                    .contains("notifications/progress");
        }
    }

    @Test
    void theAnswerFitsTheBudgetAndTheOutputSchema() throws IOException {
        var landing = new Landing(folder).file("in/odd.csv", "id\nx\n").file("in/notes.txt", "words");
        IntStream.range(0, 200).forEach(i -> landing.file("in/part-" + i + ".csv", "id\n1\n"));
        try (var session = new McpSession(Octa.in(folder).with("OCTA_MCP_RESPONSE_BYTE_BUDGET", "2000"))) {
            JsonNode cut = session.call(TOOL, "{\"path\": \"in\"}");
            assertThat(cut.toString().getBytes(UTF_8)).hasSizeBetween(1900, 2000);
            assertThat(cut.at("/variants/1/files/0").asText()).isEqualTo("odd.csv");
            assertThat(session.call(TOOL, "{\"path\": \"in\", \"limit\": 0}").at("/variants/0/files"))
                    .hasSize(200);

            JsonNode schema = session.await(session.request("tools/list", "{}"))
                    .at("/result/tools")
                    .valueStream()
                    .filter(tool -> tool.get("name").asText().equals(TOOL))
                    .findFirst()
                    .orElseThrow()
                    .get("outputSchema");
            assertThat(schema.get("properties").fieldNames())
                    .toIterable()
                    .containsExactlyInAnyOrderElementsOf(
                            cut.propertyStream().map(Map.Entry::getKey).toList());
            assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                            .getSchema(schema)
                            .validate(cut))
                    .isEmpty();
        }
    }

    @Test
    void theSandboxCoversTheFolderAndTheBaseline() throws IOException {
        new Landing(folder).file("in/a.csv", "id\n1\n").file("out/b.csv", "id\n1\n");
        try (var session = new McpSession(Octa.in(folder), "--mcp-sandbox", "--mcp-allow", "in")) {
            assertThat(session.failure(TOOL, "{\"path\": \"out\"}")).contains("outside the sandbox");
            assertThat(session.failure(TOOL, "{\"path\": \"in\", \"baseline\": \"out/b.csv\"}"))
                    .contains("outside the sandbox");
            assertThat(session.failure(TOOL, "{\"path\": \"in\", \"limit\": -1}"))
                    .contains("limit");
            assertThat(session.call(TOOL, "{\"path\": \"in\"}").get("complete").asBoolean())
                    .isTrue();
        }
    }

    @Test
    void aCancelledCallStopsReading() throws IOException, InterruptedException {
        // Ten thousand links to one file are 100 GB to read.
        new Landing(folder).file("in/0.csv", "id\n" + "123456789\n".repeat(1_000_000));
        for (int i = 1; i < 10_000; i++) {
            Files.createLink(folder.resolve("in/" + i + ".csv"), folder.resolve("in/0.csv"));
        }
        try (var session = new McpSession(Octa.in(folder))) {
            int call = session.start(TOOL, "{\"path\": \"in\"}");
            while (!session.next().at("/params/message").asText().startsWith("checked")) {
                assertThat(session.process().isAlive()).isTrue();
            }
            session.cancel(call);
            Duration before;
            int looks = 0;
            do {
                assertThat(looks++).as("the server goes idle").isLessThan(40);
                before = cpuTime(session);
                Thread.sleep(300);
            } while (cpuTime(session).minus(before).toMillis() > 20);
            session.await(session.request("ping", "{}"));
            assertThat(session.hasAnswered(call)).isFalse();
        }
    }

    private static Duration cpuTime(McpSession session) {
        return session.process().info().totalCpuDuration().orElseThrow();
    }

    private static String withoutTimes(JsonNode payload) {
        return payload.toString().replaceAll("\"(started|finished)\":\"[^\"]*\"", "");
    }
}
