package octa.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import octa.Octa;
import octa.Trees;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged server, driven over stdio by the protocol's own Java client, which checks each answer's schema. */
class OfficialClientIT {
    @Test
    void listsTheToolsAndCallsThem(@TempDir Path root) throws IOException {
        String a =
                Trees.folder(root.resolve("a"), "same=1", "changed=1", "old=22").toString();
        String b =
                Trees.folder(root.resolve("b"), "same=1", "changed=2", "new=22").toString();
        List<String> command = Octa.command("--mcp");
        ServerParameters server = ServerParameters.builder(command.getFirst())
                .args(command.subList(1, command.size()))
                .env(Octa.in(root).variables())
                .build();
        try (McpSyncClient client = McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
                .initializationTimeout(Duration.ofSeconds(60))
                .enableCallToolSchemaCaching(true)
                .build()) {
            assertThat(client.initialize().serverInfo().name()).isEqualTo("octa");
            List<McpSchema.Tool> tools = client.listTools().tools();
            assertThat(tools).allSatisfy(tool -> {
                assertThat(tool.description().getBytes(UTF_8).length).isBetween(100, 2000);
                assertThat(tool.outputSchema()).containsKeys("properties", "required");
                assertThat(tool.annotations().readOnlyHint())
                        .isEqualTo(!tool.name().equals("snapshot_folder"));
            });

            String snapshot = root.resolve("a.octa").toString();
            assertThat(call(client, "snapshot_folder", Map.of("folder", a, "output", snapshot)))
                    .hasToString("{\"output\":\"" + snapshot + "\",\"file_count\":3,\"total_bytes\":4}");
            JsonNode payload =
                    call(client, "compare_folders", Map.of("folders", List.of(snapshot, b), "find_moves", true));
            assertThat(payload.get("rows"))
                    .map(row -> row.get(1).asText())
                    .containsExactly("different", "missing", "missing", "same");
            assertThat(payload.get("moves")).hasToString("[{\"from\":\"old\",\"to\":\"new\",\"size\":2}]");
        }
    }

    private static JsonNode call(McpSyncClient client, String tool, Map<String, ?> arguments) throws IOException {
        McpSchema.CallToolResult result = client.callTool(new McpSchema.CallToolRequest(tool, Map.copyOf(arguments)));
        assertThat(result.isError()).as("%s", result).isFalse();
        var json = new ObjectMapper();
        JsonNode text = json.readTree(((McpSchema.TextContent) result.content().getFirst()).text());
        assertThat(json.<JsonNode>valueToTree(result.structuredContent())).isEqualTo(text);
        return text;
    }
}
