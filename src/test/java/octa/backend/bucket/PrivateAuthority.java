package octa.backend.bucket;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import octa.testing.Once;
import octa.testing.Processes;

/** A self-signed certificate for 127.0.0.1, which nothing trusts unless it is told to. */
public final class PrivateAuthority {
    public static final String PASSWORD = "throw-away";

    private record Made(Path folder, SSLContext tls) {}

    private static final Once<Made> MADE = new Once<>(PrivateAuthority::make);

    private PrivateAuthority() {}

    public static Path pem() {
        return MADE.get().folder().resolve("ca.pem");
    }

    /** The certificate and its key, in PKCS #12. */
    public static Path keyStore() {
        return MADE.get().folder().resolve("keys");
    }

    public static FakeServer server() throws IOException {
        var https = HttpsServer.create();
        https.setHttpsConfigurator(new HttpsConfigurator(MADE.get().tls()));
        return new FakeServer(https);
    }

    private static Made make() throws IOException, InterruptedException {
        Path folder = Processes.scratchFolder("authority");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String arguments =
                "-genkeypair -keyalg RSA -keysize 2048 -alias own -dname CN=own -ext san=ip:127.0.0.1 -keystore keys -storepass "
                        + PASSWORD;
        var process = new ProcessBuilder(Stream.concat(Stream.of(keytool), Stream.of(arguments.split(" ")))
                .toList());
        assertThat(process.directory(folder.toFile()).start().waitFor()).isZero();
        try {
            KeyStore keys = KeyStore.getInstance(folder.resolve("keys").toFile(), PASSWORD.toCharArray());
            String encoded = Base64.getMimeEncoder()
                    .encodeToString(keys.getCertificate("own").getEncoded());
            Files.writeString(
                    folder.resolve("ca.pem"),
                    "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
            var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            managers.init(keys, PASSWORD.toCharArray());
            var tls = SSLContext.getInstance("TLS");
            tls.init(managers.getKeyManagers(), null, null);
            return new Made(folder, tls);
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }
}
