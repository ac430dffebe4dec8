package octa.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import octa.McpSession;
import octa.Octa;
import octa.Trees;
import octa.backend.s3.Minio;
import octa.testing.Access;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One server, a thousand mixed calls side by side, some cancelled. What it holds afterwards must not have grown. */
class SoakIT {
    private static final int SIDE_BY_SIDE = 10;

    private record Held(long threads, long descriptors, long mebibytes) {}

    @TempDir
    Path root;

    @Test
    @Timeout(600)
    void threadsDescriptorsConnectionsAndMemoryStayFlat() throws Exception {
        Minio minio = Minio.shared();
        for (int i = 0; i < 10; i++) {
            byte[] table = ("id,amount\n" + i + ",1.5\n").getBytes(UTF_8);
            Trees.write(root.resolve("a/" + i + ".csv"), table);
            Trees.write(root.resolve("b/" + i + ".csv"), table);
            minio.put("soak/" + i + ".csv", table);
        }
        Trees.hole(root.resolve("x/zeros"), 1L << 40);
        Trees.hole(root.resolve("y/zeros"), 1L << 40);
        Access s3 = minio.ambient(minio.address()).orElseThrow();
        try (var mcp = new McpSession(Octa.in(root).with(s3.variables()))) {
            Held warm = after(300, mcp, s3.location("soak"));
            Held later = after(700, mcp, s3.location("soak"));
            System.out.println("after 300 calls: " + warm + "; after 1,000: " + later);
            // Pools keep a few idle members, and the compiler goes on working. A leak of one for each call would be
            // 700.
            assertThat(later.threads()).isLessThan(warm.threads() + 15);
            assertThat(later.descriptors()).isLessThan(warm.descriptors() + 30);
            assertThat(later.mebibytes()).isLessThan(warm.mebibytes() + 100);
            assertThat(mcp.stderr()).isEmpty();
        }
    }

    private Held after(int calls, McpSession mcp, String bucket) throws Exception {
        for (int round = 0; round < calls / SIDE_BY_SIDE; round++) {
            int endless = mcp.start("compare_folders", "{\"folders\":[\"x\",\"y\"]}");
            int remoteCancelled = mcp.start("compare_folders", "{\"folders\":[\"a\",\"" + bucket + "\"]}");
            int failing = mcp.start("compare_folders", "{\"folders\":[\"a\",\"" + bucket + "/nothing\"]}");
            int snapshot = mcp.start("snapshot_folder", "{\"folder\":\"a\",\"output\":\"s\",\"overwrite\":true}");
            List<Integer> complete = new ArrayList<>();
            for (String folder : List.of("b", "b", bucket)) {
                complete.add(mcp.start("compare_folders", "{\"folders\":[\"a\",\"" + folder + "\"]}"));
                complete.add(mcp.start("schema_drift", "{\"path\":\"" + folder + "\"}"));
            }
            assertThat(mcp.await(snapshot)
                            .at("/result/structuredContent/file_count")
                            .asInt())
                    .isEqualTo(10);
            mcp.cancel(endless);
            mcp.cancel(remoteCancelled);
            assertThat(mcp.await(failing).at("/result/isError").asBoolean()).isTrue();
            for (int id : complete) {
                JsonNode reply = mcp.await(id);
                assertThat(reply.at("/result/structuredContent/complete").asBoolean())
                        .as("%s", reply)
                        .isTrue();
            }
        }
        while (mcp.openFiles().stream().anyMatch(file -> file.endsWith("/zeros"))) {
            Thread.sleep(50);
        }
        List<String> status =
                Files.readAllLines(Path.of("/proc/" + mcp.process().pid() + "/status"));
        return new Held(number(status, "Threads:"), mcp.openFiles().size(), number(status, "VmRSS:") >> 10);
    }

    private static long number(List<String> status, String name) {
        return Long.parseLong(status.stream()
                .filter(line -> line.startsWith(name))
                .findFirst()
                .orElseThrow()
                .replaceAll("\\D", ""));
    }
}
