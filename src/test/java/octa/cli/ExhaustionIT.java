package octa.cli;

import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import octa.Octa;
import octa.Trees;
import octa.testing.Tools;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Running out of memory, descriptors or disk, or being killed: exit 2 and one line, and nothing half-written. */
class ExhaustionIT {
    @TempDir
    Path root;

    @Test
    @Tag("jvm")
    void runningOutOfMemoryIsOneLineWithTheRemedy() throws IOException {
        folder(root.resolve("a"), "1=");
        folder(root.resolve("b"), "1=");
        // Listings spill to disk, but a list of files is held in memory.
        Octa small = Octa.in(root).with("OCTA_JAVA_OPTS", "-Xmx48m");
        assertThat(small.shell("seq 5000000 >list; octa --compare-folders a b --files-from list")
                        .failure())
                .contains("out of memory", "-Xmx");
    }

    @Test
    @Tag("jvm")
    void everyChangedRowReachesAPipeAndAParquetReportInASmallHeap() {
        Octa.Result result = Octa.in(root)
                .with("OCTA_JAVA_OPTS", "-Xmx128m")
                .with("DUCKDB", Tools.required("duckdb", Tools.INSTALL).toString())
                .shell("""
for side in old new; do (echo id,v; seq -f "%.0f,$side" 300000) >$side.csv; done
octa --compare-data old.csv new.csv --key id --report diff.parquet | grep -c '^changed'
"$DUCKDB" -csv -noheader -c "SELECT count(DISTINCT values['id']), change.column, change.old, change.new
FROM (SELECT *, unnest(changes) AS change FROM 'diff.parquet') GROUP BY ALL"
""");
        assertThat(result.stdout().lines()).as("%s", result).containsExactly("300000", "300000,v,old,new");
    }

    @Test
    void runningOutOfDescriptorsIsOneLineWithTheRemedy() throws IOException {
        for (int i = 0; i < 400; i++) {
            folder(root.resolve("d" + i), "f=1");
        }
        assertThat(Octa.in(root)
                        .shell("ulimit -n 350; octa --compare-folders d* -f table")
                        .failure())
                .contains("too many open files", "ulimit -n");
    }

    @Test
    void aFullDiskLeavesTheOldSnapshotWhole() throws IOException {
        String old = oldSnapshot();
        for (int i = 0; i < 200; i++) {
            folder(root.resolve("a"), i + "=");
        }
        assertThat(Octa.in(root)
                        .shell("ulimit -f 8; octa --snapshot a --output out/s --overwrite")
                        .failure())
                .contains("cannot be written");
        assertThat(root.resolve("out/s")).hasContent(old);
        assertThat(root.resolve("out").toFile().list()).containsExactly("s");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKillLeavesTheOldSnapshotWholeAndNoOther(boolean forcibly) throws Exception {
        String old = oldSnapshot();
        Trees.hole(root.resolve("a/zeros"), 1L << 40);
        Process process = Octa.in(root)
                .process(Octa.command("--snapshot", "a", "--output", "out/s", "--overwrite"))
                .start();
        try {
            while (process.isAlive()
                    && process.info().totalCpuDuration().orElse(Duration.ZERO).toSeconds() < 4) {
                Thread.sleep(50);
            }
            assertThat(process.isAlive()).isTrue();
            assertThat(
                            forcibly
                                    ? process.toHandle().destroyForcibly()
                                    : process.toHandle().destroy())
                    .isTrue();
            process.waitFor();
        } finally {
            process.destroyForcibly();
        }
        assertThat(root.resolve("out/s")).hasContent(old);
        assertThat(root.resolve("out").toFile().list()).containsExactly("s");
    }

    private String oldSnapshot() throws IOException {
        folder(root.resolve("a"), "keep=1");
        folder(root.resolve("out"));
        assertThat(Octa.in(root).run("--snapshot", "a", "--output", "out/s"))
                .extracting("exit", "stdout")
                .containsExactly(0, "");
        return Files.readString(root.resolve("out/s"));
    }
}
