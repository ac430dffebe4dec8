package octa.table;

import static octa.table.TableSourceContract.CASES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import octa.Octa;
import octa.PublicData;
import octa.backend.s3.Minio;
import octa.testing.Access;
import octa.testing.Commands;
import octa.testing.Tools;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delta and Iceberg tables through the packaged application. */
class TablesIT {
    @TempDir
    private Path home;

    @ParameterizedTest
    @CsvSource({"delta-partitioned-checkpoint, delta, 3, 6", "iceberg-column-renamed, iceberg, 3, 2"})
    void aTableInABucketIsHealthyUntilALiveFileGoes(String name, String format, int version, int liveFiles)
            throws IOException {
        Minio minio = Minio.shared();
        Path table = CASES.resolve(name + "/table");
        minio.putAll(name, table);
        Access access = minio.ambient(minio.address()).orElseThrow();
        Octa octa = Octa.in(home).with(access.variables());

        Octa.Result healthy = octa.run("--schema-drift", access.location(name), "-f", "json");
        assertThat(healthy.exit()).as("%s", healthy).isZero();
        assertThat(healthy.stderr()).startsWith("No drift").hasLineCount(1);
        JsonNode payload = healthy.json();
        assertThat(payload.get("variants")).hasSize(1);
        assertThat(payload.get("warnings")).isEmpty();
        assertThat(payload.get("table"))
                .hasToString(
                        "{\"format\":\"%s\",\"version\":%d,\"live_files\":%d}".formatted(format, version, liveFiles));

        minio.delete(name + "/" + Seen.at(table).files().getFirst());
        Octa.Result damaged = octa.run("--schema-drift", access.location(name), "-f", "json");
        assertThat(damaged.exit()).isEqualTo(2);
        assertThat(damaged.json().at("/skipped/0/code").asText()).isEqualTo("not-found");
    }

    @ParameterizedTest
    @MethodSource("octa.data.LoggedDataTest#cases")
    void aTableHoldsItsRows(Path sample) {
        assertHoldsTheRowsOf(sample, sample.resolve("table"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "gzip", "zstd", "lz4_raw"})
    void aDeltaCheckpointIsReadInEveryCodec(String codec) throws IOException {
        String duckdb = Tools.required("duckdb", Tools.INSTALL).toString();
        Path sample = CASES.resolve("delta-partitioned-checkpoint");
        Path table = TableSourceContract.copy(sample.resolve("table"), home.resolve("table"));
        String checkpoint = "%020d.checkpoint.parquet".formatted(2);
        String rewrite =
                "CREATE TABLE t AS FROM '%1$s'; COPY t TO '%1$s' (COMPRESSION %2$s)".formatted(checkpoint, codec);
        Commands.run(table.resolve("_delta_log"), Map.of(), duckdb, "-c", rewrite);
        assertHoldsTheRowsOf(sample, table);
    }

    @Test
    void aDeletionVectorIsApplied() throws IOException {
        Files.writeString(home.resolve("rows.csv"), "value\n1\n2\n3\n4\n5\n6\n7\n8\n");
        Path table = PublicData.resolve("delta-rs/table-with-dv-small").toAbsolutePath();
        Octa.Result result = Octa.in(home).run("--compare-data", table.toString(), "rows.csv");
        assertThat(result.exit()).as("%s", result).isZero();
    }

    private void assertHoldsTheRowsOf(Path sample, Path table) {
        String rows = sample.resolve("rows.parquet").toAbsolutePath().toString();
        Octa.Result result =
                Octa.in(home).run("--compare-data", table.toAbsolutePath().toString(), rows);
        assertThat(result.exit()).as("%s", result).isZero();
    }

    @Test
    @Tag("jvm")
    void aScanOfPlainFilesLoadsNoTableLibrary() throws IOException {
        Path classes = home.resolve("classes.log");
        String table = CASES.resolve("delta-overwritten/table").toAbsolutePath().toString();
        Octa.Result result = Octa.in(home)
                .with("OCTA_JAVA_OPTS", "-Xlog:class+load:file=" + classes)
                .run("--schema-drift", table, "--plain-files", "-f", "json");
        assertThat(result.exit()).as("%s", result).isOne();
        assertThat(Files.readString(classes))
                .contains("octa.table.Tables ")
                .doesNotContain(" io.delta.", " org.apache.iceberg.", " org.apache.orc.");
    }
}
