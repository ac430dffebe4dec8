package octa.backend.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import octa.backend.BackendContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import octa.testing.Access;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;

class S3ContractIT extends BackendContract {
    private static final byte[] CHECK = "123456789".getBytes(UTF_8);
    private static final Checksum CHECK_MD5 = new Checksum(Algorithm.MD5, "25f9e794323b453885f5181f1b624d0b");

    @Override
    protected Minio server() {
        return Minio.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new S3Backend(settings, environment);
    }

    private Folder open(Access access, String location) throws IOException {
        return storage(access).open(location, TestStorage.ANYWHERE, new Run());
    }

    private Access ambient() {
        return server().ambient(server().address()).orElseThrow();
    }

    @Test
    void aKeyThatXmlCannotCarryIsListedAndRead() throws IOException {
        put("bell\u0007 line\nbreak", CHECK);
        Folder root = open(folder);
        assertThat(names(root)).containsExactly("bell\u0007 line\nbreak");
        assertThat(readAll(root, list(root).getFirst())).isEqualTo(CHECK);
    }

    @Test
    void anEmptyBucketIsAnEmptyFolderAndAMissingOneFails() throws IOException {
        server().makeBucket(folder);
        assertThat(names(open(ambient(), "s3://" + folder))).isEmpty();
        assertThatThrownBy(() -> names(open(ambient(), "s3://absent/x"))).hasMessage("s3://absent/x: no such bucket");
    }

    @Test
    void aPublicBucketNeedsOnlyTheRightsToListAndRead() throws IOException {
        server().makeBucket(folder);
        server().makePublic(folder);
        Folder root = open(anonymous(folder), "s3://" + folder);
        assertThat(readAll(root, list(root).getFirst())).asString(UTF_8).isEqualTo("for all");
        assertThatThrownBy(() -> names(open(anonymous(Minio.BUCKET), "s3://" + Minio.BUCKET)))
                .hasMessage("s3://exports: permission denied (HTTP 403 AccessDenied)");
    }

    private Access anonymous(String bucket) {
        Map<Connection.Key, String> keys = Map.of(
                Connection.Key.BUCKET,
                bucket,
                Connection.Key.ENDPOINT,
                Access.httpUrl(server().address()),
                Connection.Key.ALLOW_HTTP,
                "true",
                Connection.Key.ANONYMOUS,
                "true");
        return new Access("", List.of(new Connection("s3", "open", keys)), Map.of(), List.of());
    }

    @Test
    void aProfileGivesTheServerAndTheKeys(@TempDir Path home) throws IOException {
        put("file", CHECK);
        Files.createDirectory(home.resolve(".aws"));
        Files.writeString(
                home.resolve(".aws/config"), "[profile old]\nendpoint_url = " + Access.httpUrl(server().address()));
        Files.writeString(
                home.resolve(".aws/credentials"),
                "[old]\naws_access_key_id = " + Minio.ID + "\naws_secret_access_key = " + Minio.SECRET);
        var connection =
                new Connection("s3", "old", Map.of(Connection.Key.BUCKET, Minio.BUCKET, S3Backend.PROFILE, "old"));
        var access =
                new Access("s3://" + Minio.BUCKET, List.of(connection), Map.of("HOME", home.toString()), List.of());
        assertThat(names(open(access, access.location(folder)))).containsExactly("file");
    }

    @Test
    void aSinglePartObjectHasItsMd5AndItsFullChecksum() throws IOException {
        server().put(folder + "/crc", CHECK, ChecksumAlgorithm.CRC32_C);
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        assertThat(entry.checksums()).containsExactly(CHECK_MD5);
        assertThat(root.checksums(entry))
                .containsExactlyInAnyOrder(CHECK_MD5, new Checksum(Algorithm.CRC32C, "e3069283"));
    }

    @Test
    void aMultipartObjectHasChecksumsOfItsPartsAndTheirSize() throws Exception {
        byte[] content = bytes(Minio.SMALLEST_PART + 10);
        server().putInParts(folder + "/parts", content);
        MessageDigest md5 = MessageDigest.getInstance("MD5");
        ByteBuffer md5s = ByteBuffer.allocate(32);
        ByteBuffer crcs = ByteBuffer.allocate(8);
        for (byte[] part : List.of(
                Arrays.copyOf(content, Minio.SMALLEST_PART),
                Arrays.copyOfRange(content, Minio.SMALLEST_PART, content.length))) {
            md5s.put(md5.digest(part));
            crcs.putInt(crc32(part));
        }
        String tag = HexFormat.of().formatHex(md5.digest(md5s.array()));
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        assertThat(entry.checksums()).containsExactly(new Checksum(Algorithm.MD5, tag, 2, 0));
        assertThat(root.checksums(entry))
                .containsExactlyInAnyOrder(
                        new Checksum(Algorithm.MD5, tag, 2, Minio.SMALLEST_PART),
                        new Checksum(
                                Algorithm.CRC32,
                                HexFormat.of().toHexDigits(crc32(crcs.array())),
                                2,
                                Minio.SMALLEST_PART));
    }

    private static int crc32(byte[] bytes) {
        var crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    @Test
    void aListingStartsAfterAKeyThatNeedNotExist() throws IOException {
        for (String name : List.of("a", "b c+\u00e9/1", "b c+\u00e9/3", "c")) {
            put(name, CHECK);
        }
        var store = (Store.Flat) backend(TestStorage.DEFAULTS, ambient().environment())
                .open(Location.parse(ambient().location(folder), TestStorage.EMPTY), null);
        assertThat(store.listAfter(EntryPath.of("b c+\u00e9/2"), null, true).files())
                .extracting(file -> file.path().toString())
                .containsExactly("b c+\u00e9/3", "c");
    }
}
