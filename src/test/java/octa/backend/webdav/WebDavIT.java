package octa.backend.webdav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.backend.BackendContract;
import octa.config.Environment;
import octa.config.Settings;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.TestStorage;
import octa.storage.spi.Backend;
import octa.testing.Access;
import org.junit.jupiter.api.Test;

class WebDavIT extends BackendContract {
    @Override
    protected Apache server() {
        return Apache.shared();
    }

    @Override
    protected Backend backend(Settings settings, Environment environment) {
        return new WebDavBackend(settings, environment);
    }

    private byte[] readOnlyFile(Access access) throws IOException {
        Folder root = storage(access).open(access.location(folder), TestStorage.ANYWHERE, new Run());
        return readAll(root, list(root).getFirst());
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyWhenNamed() throws IOException {
        put("file", bytes(5));
        String url = Access.httpUrl(server().secureAddress()).replace("http", "https") + "/dav";
        assertThat(readOnlyFile(Apache.saved(url, Apache.PASSWORD, ",ca_file=" + server().certificate())))
                .isEqualTo(bytes(5));
        assertThatThrownBy(() -> readOnlyFile(Apache.saved(url, Apache.PASSWORD, "")))
                .hasMessageContainingAll("certificate is not trusted", "ca_file");
    }

    @Test
    void aServerThatWantsDigestGetsIt() throws IOException {
        put("a file", bytes(5));
        String url = Access.httpUrl(server().address()) + "/digest";
        assertThat(readOnlyFile(Apache.saved(url, Apache.DIGEST_PASSWORD, ",allow_http=true")))
                .isEqualTo(bytes(5));
    }

    @Test
    void dotsAreResolvedBeforeFoldersAreToldApart() {
        assertThat(open(folder + "/a/..//b/.").place())
                .isEqualTo(open(folder + "/b").place());
    }

    @Test
    void namesThatAreNotUtf8StayApart() throws IOException {
        server().makeFolder(folder);
        for (String last : List.of("FE", "FF")) {
            Files.writeString(
                    Path.of(URI.create(server().files().resolve(folder).toUri() + "bad%" + last)), last);
        }
        Folder root = open(folder);
        assertThat(list(root))
                .extracting(file -> file.path() + " " + new String(readAll(root, file), UTF_8))
                .containsExactly("bad\\xFE FE", "bad\\xFF FF");
    }
}
