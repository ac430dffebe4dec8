package octa.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import octa.PublicData;
import octa.data.model.DataResult;
import octa.testing.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB rewrites each public Parquet file from what it read there, and octa must find the same rows in both. */
class DuckDbAgreementTest {
    /** Its last value overflowed when Spark wrote it, and DuckDB does not read it back as Spark does. */
    private static final String OVERFLOWED = "int96_from_spark.parquet";

    @TempDir
    private Path temp;

    private static List<Path> files() throws IOException {
        try (Stream<Path> listed = Files.list(PublicData.resolve("parquet-testing"))) {
            return listed.filter(file -> file.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void bothReadTheSameRows() throws IOException, InterruptedException {
        Path duckdb = Tools.required("duckdb", Tools.INSTALL);
        int compared = 0;
        for (Path file : files()) {
            Path rewritten = temp.resolve(file.getFileName());
            if (rewrite(duckdb, file, rewritten)) {
                DataResult result = Comparisons.of(file, rewritten).run();
                if (file.endsWith(OVERFLOWED)) {
                    assertThat(result.whole().rows().examples(100))
                            .extracting(row -> row.position().number())
                            .containsExactly(6L, 6L);
                } else {
                    assertThat(result.sameData())
                            .as("%s: %s", file, result.whole())
                            .isTrue();
                }
                compared++;
            }
        }
        assertThat(compared).isGreaterThanOrEqualTo(30);
    }

    /** False if DuckDB cannot read the file. The memory limit leaves out one with strings of a gigabyte. */
    private static boolean rewrite(Path duckdb, Path from, Path to) throws IOException, InterruptedException {
        String sql = "SET autoinstall_known_extensions = false; SET enable_geoparquet_conversion = false;"
                + " SET memory_limit = '500MB'; COPY (FROM '%s') TO '%s'".formatted(from.toAbsolutePath(), to);
        Process process = new ProcessBuilder(duckdb.toString(), "-c", sql)
                .directory(to.getParent().toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        return process.waitFor() == 0;
    }
}
