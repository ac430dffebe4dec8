package octa.storage;

import static octa.backend.BackendContract.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import octa.Octa;
import octa.backend.azure.Azurite;
import octa.backend.gcs.GcsEmulator;
import octa.backend.s3.Minio;
import octa.table.TableSourceContract;
import octa.testing.Access;
import octa.testing.FaultProxy;
import octa.testing.TestServer;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the packaged application asks of a server, as a proxy in between sees it. */
class RemoteCostIT {
    @TempDir
    Path home;

    private Octa through(FaultProxy proxy, TestServer server) {
        return Octa.in(home).with(server.ambient(proxy.address()).orElseThrow().variables());
    }

    private static List<String> downloads(FaultProxy proxy, String name) {
        return proxy.requestLines().stream()
                .filter(line -> line.startsWith("GET ") && line.contains(name))
                .toList();
    }

    private static List<String> rows(JsonNode payload) {
        return payload.get("rows")
                .valueStream()
                .map(row -> row.get(0).asText() + " " + row.get(1).asText()
                        + (row.get(6).isNull() ? "" : " hashed"))
                .toList();
    }

    private void writeLocal(Map<String, byte[]> files) throws IOException {
        Path folder = Files.createDirectories(home.resolve("local"));
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
    }

    @Test
    void theSchemaOfALargeParquetFileCostsOneSmallRangedRead() throws IOException {
        var footer = new ByteArrayOutputStream();
        List<SchemaElement> schema = List.of(
                new SchemaElement("root").setNum_children(1),
                new SchemaElement("order_id").setType(Type.INT64).setRepetition_type(FieldRepetitionType.OPTIONAL));
        Util.writeFileMetaData(new FileMetaData(1, schema, 0, List.of()), footer);
        byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);
        ByteBuffer file =
                ByteBuffer.allocate(100_000_000).order(ByteOrder.LITTLE_ENDIAN).put(magic);
        file.position(file.limit() - footer.size() - 8)
                .put(footer.toByteArray())
                .putInt(footer.size())
                .put(magic);
        Minio minio = Minio.shared();
        minio.put("lake/big.parquet", file.array());

        try (var proxy = new FaultProxy(minio.address())) {
            Octa.Result result = through(proxy, minio).run("--schema-drift", "s3://exports/lake", "-f", "json");
            assertThat(result.exit()).as("%s", result).isZero();
            assertThat(result.stdout()).contains("order_id", "Int64");
            assertThat(proxy.requestLines())
                    .filteredOn(line -> line.contains("big.parquet"))
                    .hasSize(1);
            int listingAndHeaders = 4 << 10;
            assertThat(proxy.bytesAnswered()).isLessThan((64 << 10) + listingAndHeaders);
        }
    }

    @Test
    void aDeltaTableCostsOneRequestForEachCommitAndEachSmallFile() throws IOException {
        Path sample = TableSourceContract.CASES.resolve("delta-column-added").toAbsolutePath();
        Minio minio = Minio.shared();
        minio.putAll("logged", sample.resolve("table"));
        try (var proxy = new FaultProxy(minio.address())) {
            Octa.Result result =
                    through(proxy, minio).run("--compare-data", sample + "/rows.parquet", "s3://exports/logged");
            assertThat(result.exit()).as("%s", result).isZero();
            assertThat(downloads(proxy, ".json")).hasSize(2);
            assertThat(downloads(proxy, ".parquet")).hasSize(2);
            assertThat(downloads(proxy, "_delta_log%2F"))
                    .as("listings of the log")
                    .hasSize(1);
            assertThat(downloads(proxy, "prefix=logged%2F "))
                    .as("listings of the table, and one to the wrong region")
                    .hasSizeBetween(1, 2);
        }
    }

    @Test
    void storedChecksumsSaveTheDownloadOnlyWhereTheyAgree() throws IOException {
        byte[] large = bytes(Minio.SMALLEST_PART + 10);
        byte[] changed = bytes(1000);
        changed[500] ^= 1;
        writeLocal(Map.of("equal", bytes(1000), "flipped", bytes(1000), "parts", large));
        Minio minio = Minio.shared();
        minio.put("sums/equal", bytes(1000));
        minio.put("sums/flipped", changed);
        minio.putInParts("sums/parts", large);

        try (var proxy = new FaultProxy(minio.address())) {
            JsonNode payload = through(proxy, minio)
                    .run("--compare-folders", "local", "s3://exports/sums", "--use-checksums", "-f", "json")
                    .json();
            assertThat(rows(payload)).containsExactly("equal same", "flipped different hashed", "parts same");
            assertThat(payload.at("/summary/by_checksum").asInt()).isEqualTo(2);
            assertThat(payload.get("warnings")).isEmpty();
            assertThat(downloads(proxy, "flipped")).hasSize(1);
            assertThat(downloads(proxy, "/sums/"))
                    .as("and one byte, to prove read access")
                    .hasSize(2);
            assertThat(proxy.bytesAnswered()).isLessThan(16 << 10);
        }
    }

    @Test
    void checksumsMatchAcrossServicesAndACopyWithoutOneIsRead() throws IOException {
        List<TestServer> servers = List.of(Minio.shared(), Azurite.shared(), GcsEmulator.shared());
        for (TestServer server : servers) {
            server.put("across/equal", bytes(1000));
        }
        Minio.shared().put("across/unrecorded", bytes(1000));
        GcsEmulator.shared().put("across/unrecorded", bytes(1000));
        Azurite.shared().putWithoutChecksum("across/unrecorded", bytes(1000));

        JsonNode payload = Octa.in(home)
                .with(Access.environment(
                                servers.stream().map(TestServer::access).toList())
                        .variables())
                .run(
                        "--compare-folders",
                        "s3://exports/across",
                        "az://exports/across",
                        "gs://exports/across",
                        "--use-checksums",
                        "-f",
                        "json")
                .json();

        assertThat(rows(payload)).containsExactly("equal same", "unrecorded same hashed");
        assertThat(payload.at("/summary/bytes_read").asInt()).isEqualTo(3000);
        assertThat(payload.get("warnings"))
                .singleElement()
                .satisfies(
                        warning -> assertThat(warning.get("message").asText()).contains("az://", "uploader"));
    }
}
