package octa.cli;

import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import octa.McpSession;
import octa.Octa;
import octa.Trees;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lists of files, links, journals, continued answers and shards, through the packaged process. */
class SignOffIT {
    @TempDir
    Path root;

    private Octa octa;

    @BeforeEach
    void twoFoldersThatDiffer() throws IOException {
        octa = Octa.in(root);
        folder(root.resolve("a"), "1=same", "2=old", "3=old");
        folder(root.resolve("b"), "1=same", "2=new", "3=new");
    }

    @Test
    void aSnapshotGoesToStdoutAndAListOfFilesComesFromStdin() throws IOException {
        Files.createSymbolicLink(root.resolve("a/link"), Path.of("/not/mounted"));
        Files.createSymbolicLink(root.resolve("b/link"), Path.of("/not/mounted"));
        Octa.Result result = octa.shell("""
                octa --snapshot a --links compare --output - > s &&
                printf '1\\0link\\0' | octa --compare-folders s b --files-from - -f json""");
        assertThat(result.exit()).as(result.stderr()).isZero();
        assertThat(result.json().at("/summary/same").asInt()).isEqualTo(2);
        assertThat(result.json().at("/scope/links").asText()).isEqualTo("compare");
    }

    @Test
    void aKilledRunIsResumedFromItsJournal() throws Exception {
        Trees.hole(root.resolve("a/9-endless"), 1L << 40);
        Trees.hole(root.resolve("b/9-endless"), 1L << 40);
        // A file that changed in the last two seconds is not recorded.
        Thread.sleep(2100);
        Path journal = root.resolve("journal");
        Process run = octa.process(Octa.command("--compare-folders", "a", "b", "--journal", "journal", "--jobs", "1"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            long header = 2L * root.toString().length() + 64;
            while (run.isAlive() && (!Files.exists(journal) || Files.size(journal) < header)) {
                Thread.sleep(50);
            }
            assertThat(octa.run("--compare-folders", "a", "b", "--journal", "journal")
                            .failure())
                    .contains("another run is using this journal");
        } finally {
            run.destroyForcibly().waitFor();
        }
        Octa.Result resumed =
                octa.run("--compare-folders", "a", "b", "--journal", "journal", "--exclude", "*-endless", "-f", "json");
        assertThat(resumed.json().at("/summary/from_journal").asInt()).isEqualTo(1);
        assertThat(resumed.stderr()).contains("journal");
    }

    @Test
    void anAgentContinuesFromNextAfter() throws IOException {
        String folders = "\"folders\":[\"" + root + "/a\",\"" + root + "/b\"],\"limit\":1";
        try (var mcp = new McpSession(octa)) {
            JsonNode first = mcp.call("compare_folders", "{" + folders + "}");
            assertThat(first.get("next_after").asText()).isEqualTo("2");
            assertThat(first.get("complete").asBoolean()).isTrue();
            JsonNode second = mcp.call("compare_folders", "{" + folders + ",\"after\":\"2\"}");
            assertThat(second.at("/rows/0/0").asText()).isEqualTo("3");
            assertThat(second.at("/summary/bytes_read").asInt()).isEqualTo(6);
            assertThat(second.get("complete").asBoolean()).isFalse();
            assertThat(second.hasNonNull("next_after")).isFalse();
            assertThat(mcp.failure("compare_folders", "{" + folders + ",\"files\":[\"../x\"]}"))
                    .contains("..");
        }
    }

    @Test
    void mergedShardsPrintWhatOneRunPrints() {
        Octa.Result single = octa.run("--compare-folders", "a", "b", "-f", "csv");
        Octa.Result merged = octa.shell("""
                octa --compare-folders a b --plan 2 > plan &&
                octa --run-shard plan 0 > p0 && octa --run-shard plan 1 --journal j > p1 &&
                octa --merge-shards plan p1 p0 -f csv""");
        assertThat(merged.stdout()).isEqualTo(single.stdout());
        assertThat(merged.exit()).isEqualTo(1);
        assertThat(merged.stderr()).startsWith("2 shards will read 6 files");
        assertThat(octa.run("--merge-shards", "plan", "p1").failure()).contains("no part was given for shard 0");
    }
}
