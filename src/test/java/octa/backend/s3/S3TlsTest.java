package octa.backend.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import octa.backend.bucket.FakeServer;
import octa.backend.bucket.PrivateAuthority;
import octa.config.Environment;
import octa.storage.TestStorage;
import octa.storage.connection.Connection;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import octa.storage.spi.Store;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3TlsTest {
    private static final String EMPTY = "<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>";

    @TempDir
    static Path folder;

    private static FakeServer server;

    @BeforeAll
    static void startServerWithItsOwnCertificate() throws Exception {
        server = PrivateAuthority.server();
        Files.copy(PrivateAuthority.pem(), folder.resolve("ca.pem"));
        Files.writeString(folder.resolve("keys"), "no certificate");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static Store.Page list(String caFile, Map<String, String> variables) throws StorageException {
        Map<Connection.Key, String> keys =
                new HashMap<>(Map.of(Connection.Key.ENDPOINT, server.url(), Connection.Key.ANONYMOUS, "true"));
        if (caFile != null) {
            keys.put(Connection.Key.CA_FILE, folder.resolve(caFile).toString());
        }
        Map<String, String> all = new HashMap<>(variables);
        all.put("HOME", folder.toString());
        var store = (Store.Flat) new S3Backend(TestStorage.DEFAULTS, new Environment(all))
                .open(Location.parse("s3://exports", TestStorage.EMPTY), new Connection("s3", "own", keys));
        return store.list(null, true);
    }

    @Test
    void aPrivateCertificateIsTrustedOnlyThroughCaFile() throws IOException {
        assertThatThrownBy(() -> list(null, Map.of())).hasMessageContaining("certificate is not trusted");
        server.then(200, EMPTY);
        assertThat(list("ca.pem", Map.of()).files()).isEmpty();
    }

    @Test
    void aBadCaFileIsNamed() {
        assertThatThrownBy(() -> list("absent.pem", Map.of())).hasMessageContainingAll("absent.pem", "cannot be read");
        assertThatThrownBy(() -> list("keys", Map.of())).hasMessageEndingWith("expected certificates in PEM form");
    }

    @Test
    void httpsProxyCarriesTheConnection() throws Exception {
        try (var proxy = new ServerSocket(0, 1, server.address().getAddress())) {
            var asked = new FutureTask<>(() -> tunnel(proxy.accept()));
            Thread.startVirtualThread(asked);
            server.then(200, EMPTY, "Connection", "close");
            assertThat(list("ca.pem", Map.of("HTTPS_PROXY", "127.0.0.1:" + proxy.getLocalPort()))
                            .files())
                    .isEmpty();
            assertThat(asked.get())
                    .startsWith("CONNECT 127.0.0.1:" + server.address().getPort());
        }
    }

    /** Returns the request line. */
    private static String tunnel(Socket client) throws IOException {
        try (client;
                var target = new Socket(
                        server.address().getAddress(), server.address().getPort())) {
            List<String> head = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList();
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
            Thread.startVirtualThread(
                    new FutureTask<>(() -> client.getInputStream().transferTo(target.getOutputStream())));
            try {
                target.getInputStream().transferTo(client.getOutputStream());
            } catch (IOException clientLeft) {
                // It has its answer.
            }
            return head.getFirst();
        }
    }
}
