package octa.backend.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import octa.backend.BackendContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.Folder;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import octa.storage.spi.Backend;
import org.junit.jupiter.api.Test;

class GcsContractIT extends BackendContract {
    @Override
    protected GcsEmulator server() {
        return GcsEmulator.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new GcsBackend(settings, environment);
    }

    @Test
    void anObjectStoredAsGzipIsReadAsItsStoredBytes() throws IOException {
        var stored = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(stored)) {
            gzip.write("text ".repeat(1000).getBytes(UTF_8));
        }
        server().putGzipped(folder + "/page", stored.toByteArray());
        Folder root = open(folder);
        Entry entry = list(root).getFirst();
        assertThat(readAll(root, entry)).isEqualTo(stored.toByteArray());
        assertThat(root.file(entry).read(5, 20)).isEqualTo(Arrays.copyOfRange(stored.toByteArray(), 5, 25));
    }

    @Test
    void theListingHasTheMd5AndTheCrc32c() throws IOException {
        put("file", "123456789".getBytes(UTF_8));
        assertThat(list(open(folder)).getFirst().checksums())
                .containsExactly(
                        new Checksum(Checksum.Algorithm.MD5, "25f9e794323b453885f5181f1b624d0b"),
                        new Checksum(Checksum.Algorithm.CRC32C, "e3069283"));
    }
}
