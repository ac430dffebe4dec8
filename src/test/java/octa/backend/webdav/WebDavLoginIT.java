package octa.backend.webdav;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import octa.Octa;
import octa.Trees;
import octa.testing.Access;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logins through the packaged application, in which a library may lack a part that it has in a test. */
class WebDavLoginIT {
    private final Apache server = Apache.shared();

    @TempDir
    private Path home;

    private void assertReads(Access access) throws IOException {
        server.put(
                "logins/file",
                Files.readAllBytes(Trees.folder(home.resolve("local"), "file=1").resolve("file")));
        Octa.Result result = Octa.in(home)
                .with(access.environment().variables())
                .run("--compare-folders", "local", access.location("logins"));
        assertThat(result.exit()).as("%s", result).isZero();
    }

    @Test
    void aPasswordThatIsNotAsciiGoesOverTls() throws IOException {
        String url = Access.httpUrl(server.secureAddress()).replace("http", "https") + "/dav";
        assertReads(Apache.saved(url, Apache.PASSWORD, ",ca_file=" + server.certificate()));
    }

    @Test
    void aServerThatWantsDigestGetsIt() throws IOException {
        String url = Access.httpUrl(server.address()) + "/digest";
        assertReads(Apache.saved(url, Apache.DIGEST_PASSWORD, ",allow_http=true"));
    }
}
