package octa.table.iceberg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.Octa;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Iceberg finds its codecs and the classes of its manifests by name, so packaging can lose them. */
class IcebergCodecsIT {
    private static final String STORED = "required int32 id = 1;";

    @TempDir
    private Path home;

    @ParameterizedTest
    @CsvSource({"uncompressed, null", "gzip, deflate", "snappy, snappy", "zstd, zstandard"})
    void manifestsOfRowsAndDeletesAreReadInEveryCodec(String codec, String avroName) throws IOException {
        Table table = LocalTable.create(
                home.resolve("table"),
                new Schema(required(1, "id", Types.IntegerType.get())),
                PartitionSpec.unpartitioned(),
                2);
        table.updateProperties()
                .set(TableProperties.MANIFEST_COMPRESSION, codec)
                .commit();
        LocalTable.append(table, "rows", STORED, List.of(1), List.of(2));
        LocalTable.delete(table, FileMetadata.deleteFileBuilder(table.spec()).ofEqualityDeletes(1), STORED, List.of(1));
        assertThat(table.currentSnapshot().allManifests(table.io()))
                .hasSize(2)
                .allSatisfy(manifest -> assertThat(Files.readString(Path.of(manifest.path()), ISO_8859_1))
                        .containsPattern("(?s)avro\\.codec." + avroName));

        Files.writeString(home.resolve("left.csv"), "id\n2\n");
        Octa.Result result = Octa.in(home).run("--compare-data", "table", "left.csv");
        assertThat(result.exit()).as("%s", result).isZero();
    }
}
