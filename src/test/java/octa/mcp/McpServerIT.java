package octa.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import octa.McpSession;
import octa.Octa;
import octa.Trees;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class McpServerIT {
    private static final String COMPARE = "compare_folders";
    private static final String BOTH = "{\"folders\":[\"a\",\"b\"]}";

    @TempDir
    Path root;

    private Octa octa;

    @BeforeEach
    void twoEqualFolders() throws IOException {
        octa = Octa.in(root);
        folder(root.resolve("a"), "keep=1");
        folder(root.resolve("b"), "keep=1");
    }

    private static String both(String more) {
        return "{\"folders\":[\"a\",\"b\"]," + more + "}";
    }

    private static String withoutTimes(JsonNode payload) {
        return payload.toString().replaceAll("\"(started|finished)\":\"[^\"]*\"", "");
    }

    private void makeReadingEndless() throws IOException {
        Trees.hole(root.resolve("a/zeros"), 1L << 40);
        Trees.hole(root.resolve("b/zeros"), 1L << 40);
    }

    @Test
    void outlivesMalformedLinesAndBadCalls() throws IOException {
        try (var mcp = new McpSession(octa)) {
            mcp.send("");
            Map<String, Integer> lines = Map.of(
                    "{not json", -32700,
                    "{} {}", -32700,
                    "42", -32600,
                    "[]", -32600,
                    "{\"jsonrpc\":\"2.0\",\"id\":90,\"method\":7}", -32600,
                    "{\"jsonrpc\":\"2.0\",\"id\":91,\"method\":\"tools/call\"}", -32602,
                    "{\"jsonrpc\":\"2.0\",\r\"id\":92,\"method\":\"no/such\"}", -32601,
                    "{\"jsonrpc\":\"2.0\",\"id\":93,\"method\":\"tools/call\",\"params\":{\"name\":\"nope\"}}", -32602);
            for (Map.Entry<String, Integer> line : lines.entrySet()) {
                mcp.send(line.getKey());
                assertThat(mcp.next().at("/error/code").asInt())
                        .as(line.getKey())
                        .isEqualTo(line.getValue());
            }
            assertThat(mcp.failure(COMPARE, "null")).contains("folders is required");
            assertThat(mcp.failure(COMPARE, "{\"folders\":[\"a\",1]}")).contains("array of strings");
            assertThat(mcp.failure(COMPARE, "{\"folders\":[\"a\",\"nowhere\"]}"))
                    .contains("no such file or folder");
            for (String limit : List.of("1.7", "4294967297", "-1", "\"3\"")) {
                assertThat(mcp.failure(COMPARE, both("\"limit\":" + limit))).contains("limit must be a whole number");
            }
            assertThat(mcp.failure(COMPARE, both("\"recursive\":\"no\""))).contains("true or false");
            assertThat(mcp.failure(COMPARE, both("\"oneway\":true"))).contains("unknown argument oneway", "one_way");
            assertThat(mcp.call(COMPARE, both("\"limit\":null,\"recursive\":null"))
                            .get("identical")
                            .asBoolean())
                    .isTrue();
            assertThat(mcp.stderr()).isEmpty();
        }
    }

    @Test
    void theCommandLineAndTheToolGiveTheSamePayload() throws IOException {
        folder(root.resolve("a"), "sub/x=1", "y.tmp=1", "日本\n😀=1", "old=22");
        folder(root.resolve("b"), "sub/x=2", "new=22");
        Files.createSymbolicLink(root.resolve("b/broken"), Path.of("nothing"));
        Map<String, String> requests = Map.of(
                "\"recursive\":false,\"one_way\":true", "--no-recursive --one-way",
                "\"status\":[\"missing\"],\"limit\":1,\"exclude\":[\"*.tmp\"]",
                        "--status missing --limit 1 --exclude *.tmp",
                "\"find_moves\":true,\"use_checksums\":true,\"unlimited\":true",
                        "--find-moves --use-checksums --unlimited");
        try (var mcp = new McpSession(octa)) {
            for (Map.Entry<String, String> request : requests.entrySet()) {
                JsonNode printed = octa.run(("--compare-folders a b -f json " + request.getValue()).split(" "))
                        .json();
                assertThat(withoutTimes(mcp.call(COMPARE, both(request.getKey()))))
                        .isEqualTo(withoutTimes(printed));
            }
        }
    }

    @Test
    void anAnswerKeepsToTheRowLimitAndTheBudgetUnlessTheLimitIsZero() throws IOException {
        for (int i = 0; i < 1200; i++) {
            folder(root.resolve("a"), "file" + i + "=");
        }
        try (var mcp = new McpSession(octa)) {
            JsonNode cut = mcp.call(COMPARE, BOTH);
            assertThat(cut.toString().length()).isBetween(49_000, 50_000);
            assertThat(cut.at("/summary/missing").asInt()).isEqualTo(1200);
            assertThat(cut.get("warnings").findValuesAsText("code")).containsExactly("row-limit", "byte-budget");
            assertThat(mcp.call(COMPARE, both("\"limit\":0")).get("rows")).hasSize(1201);
        }
    }

    @Test
    void aLongCallReportsProgressLetsOthersThroughAndStopsWhenCancelled() throws Exception {
        makeReadingEndless();
        try (var mcp = new McpSession(octa)) {
            int endless = mcp.start(COMPARE, BOTH);
            List<Long> progress = new ArrayList<>();
            while (progress.size() < 4) {
                progress.add(mcp.next().at("/params/progress").asLong());
            }
            assertThat(progress).isSorted().doesNotHaveDuplicates();
            assertThat(mcp.await(mcp.request("ping", "{}")).has("result")).isTrue();
            assertThat(mcp.call(COMPARE, both("\"exclude\":[\"zeros\"]"))
                            .get("identical")
                            .asBoolean())
                    .isTrue();
            assertThat(mcp.openFiles()).anyMatch(file -> file.endsWith("/zeros"));

            mcp.cancel(endless);
            while (mcp.openFiles().stream().anyMatch(file -> file.endsWith("/zeros"))) {
                Thread.sleep(20);
            }
            mcp.await(mcp.request("ping", "{}"));
            assertThat(mcp.hasAnswered(endless)).isFalse();
        }
    }

    @Test
    void theEndOfInputLetsShortCallsAnswerAndExitsWithZero() throws Exception {
        makeReadingEndless();
        try (var mcp = new McpSession(octa)) {
            mcp.start(COMPARE, BOTH);
            int quick = mcp.start(COMPARE, both("\"exclude\":[\"zeros\"]"));
            mcp.process().getOutputStream().close();
            assertThat(mcp.await(quick)
                            .at("/result/structuredContent/identical")
                            .asBoolean())
                    .isTrue();
            assertThat(mcp.process().waitFor(30, TimeUnit.SECONDS)).isTrue();
            assertThat(mcp.process().exitValue()).isZero();
        }
    }

    @Test
    void theEndOfInputEndsAServerWhoseClientHasStoppedReading() throws Exception {
        Process server = octa.process(Octa.command("--mcp")).start();
        try {
            // The errors for these lines are many times what a pipe holds.
            server.getOutputStream().write("nonsense\n".repeat(5000).getBytes(UTF_8));
            server.getOutputStream().close();
            assertThat(server.waitFor(30, TimeUnit.SECONDS)).isTrue();
            assertThat(server.exitValue()).isZero();
        } finally {
            server.destroyForcibly();
        }
    }

    @Test
    void aPingIsAnsweredBeforeTheHandshake() {
        assertThat(octa.shell("echo '{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}' | octa --mcp")
                        .json())
                .hasToString("{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}");
    }

    @Test
    void anErrorNeverRepeatsAHugeArgument() throws IOException {
        String huge = "x".repeat(4 << 20);
        try (var mcp = new McpSession(octa)) {
            for (String arguments : List.of(
                    "{\"folders\":[\"a\",\"" + huge + "\"]}",
                    "{\"folders\":[\"a\",\"" + huge.substring(0, 30_000) + "\"]}",
                    both("\"" + huge.substring(0, 30_000) + "\":1"))) {
                assertThat(mcp.failure(COMPARE, arguments).length()).isLessThan(1100);
            }
            assertThat(mcp.await(mcp.start(huge, "{}")).toString().length()).isLessThan(200);
        }
    }

    @Test
    void theDescriptionsAndTheLocationsFitTheServersMode() throws IOException {
        octa.run("--add-connection", "kind=s3,name=old,bucket=exports,prefix=2026", "--secret-env", "OLD_SECRET");
        octa.run("--add-connection", "kind=webdav,name=dav,user=ann,url=https://files.test:8443/dav");
        Octa withSecret = octa.with("OLD_SECRET", "id:hidden");
        try (var mcp = new McpSession(withSecret, "--mcp-sandbox", "--mcp-allow", "a")) {
            JsonNode reach = mcp.call("list_locations", "{}");
            assertThat(reach.at("/folders/0").asText())
                    .isEqualTo(root.resolve("a").toRealPath().toString());
            assertThat(reach.findValuesAsText("location"))
                    .containsExactly("davs://ann@files.test:8443/dav", "s3://old@exports/2026");
            assertThat(reach.toString()).doesNotContain("hidden", "OLD_SECRET");
            assertThat(mcp.await(mcp.request("tools/list", "{}")).toString())
                    .contains("Only the folders and saved connections")
                    .doesNotContain("Any local path", "<reach>");
        }
        try (var mcp = new McpSession(withSecret)) {
            assertThat(mcp.call("list_locations", "{}").get("connections")).isEmpty();
            assertThat(mcp.await(mcp.request("tools/list", "{}")).toString())
                    .contains("Any local path")
                    .doesNotContain("davs://");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReadOnlyServerHidesAndRefusesTheToolThatWrites(boolean byFlag) throws IOException {
        try (var mcp = byFlag
                ? new McpSession(octa, "--mcp-read-only")
                : new McpSession(octa.with("OCTA_MCP_READ_ONLY", "true"))) {
            assertThat(mcp.await(mcp.request("tools/list", "{}")).at("/result/tools"))
                    .map(tool -> tool.get("name").asText())
                    .contains(COMPARE)
                    .doesNotContain("snapshot_folder");
            assertThat(mcp.await(mcp.start("snapshot_folder", "{\"folder\":\"a\",\"output\":\"s\"}"))
                            .has("error"))
                    .isTrue();
            assertThat(root.resolve("s")).doesNotExist();
        }
    }

    @Test
    void theSandboxGovernsEveryArgumentThatNamesALocation() throws IOException {
        folder(root.resolve("secret"), "key=1");
        Files.createSymbolicLink(root.resolve("a/out"), Path.of("../secret/s"));
        try (var mcp = new McpSession(octa, "--mcp-sandbox", "--mcp-allow", "a", "--mcp-allow", "b")) {
            assertThat(mcp.failure(COMPARE, "{\"folders\":[\"a\",\"secret\"]}")).contains("outside the sandbox");
            assertThat(mcp.failure("snapshot_folder", "{\"folder\":\"secret\",\"output\":\"a/s\"}"))
                    .contains("outside the sandbox");
            for (String output : List.of("s", "a/../s", "a/out")) {
                assertThat(mcp.failure("snapshot_folder", "{\"folder\":\"b\",\"output\":\"" + output + "\"}"))
                        .contains("outside the sandbox");
            }
            mcp.call("snapshot_folder", "{\"folder\":\"b\",\"output\":\"a/s\"}");
            assertThat(mcp.call(COMPARE, "{\"folders\":[\"a/s\",\"b\"]}")
                            .get("identical")
                            .asBoolean())
                    .isTrue();
        }
    }
}
