package octa.backend.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.Credentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.cloud.NoCredentials;
import com.google.cloud.ServiceOptions;
import com.google.cloud.http.HttpTransportOptions;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import octa.backend.bucket.Bucket;
import octa.backend.http.Transport;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.connection.Connection;
import octa.storage.connection.WebAddress;

/** Server and credentials: each from the connection, else the environment. */
final class GcsSetup {
    static final WebAddress GOOGLE = WebAddress.server("GCS", "https://storage.googleapis.com");

    private static final String EMULATOR = "STORAGE_EMULATOR_HOST";
    private static final String READ_ONLY = "https://www.googleapis.com/auth/devstorage.read_only";
    private static final String PLATFORM = "https://www.googleapis.com/auth/cloud-platform";

    private final Connection connection;
    private final Environment environment;
    private final Duration timeout;
    private final HttpTransport logins;

    GcsSetup(Connection connection, Environment environment, Duration timeout) {
        this.connection = connection;
        this.environment = environment;
        this.timeout = timeout;
        this.logins = over(Transport.forLogins(
                connection.get(Connection.Key.CA_FILE).stream().toList(), environment, timeout));
    }

    private static HttpTransport over(Transport transport) {
        return new NetHttpTransport.Builder()
                .setConnectionFactory(transport::open)
                .build();
    }

    Bucket bucket(String name) {
        Optional<WebAddress> own = WebAddress.endpoint(connection);
        Optional<WebAddress> emulator = environment
                .get(EMULATOR)
                .filter(_ -> own.isEmpty())
                .map(text -> WebAddress.server(EMULATOR, text.contains("://") ? text : "http://" + text));
        WebAddress server = own.or(() -> emulator).orElse(GOOGLE);
        Transport transport = Transport.to(server, connection.get(Connection.Key.CA_FILE), environment, timeout);
        HttpTransport http = over(transport);
        Credentials credentials = emulator.isPresent() || connection.flag(Connection.Key.ANONYMOUS)
                ? NoCredentials.getInstance()
                : connection.secret(environment).map(this::serviceAccount).orElseGet(this::applicationDefault);
        Storage client = StorageOptions.http()
                .setHost(server.toString())
                // Objects are read without a project. Left unset, the client would ask the metadata server for one.
                .setProjectId("unused")
                .setCredentials(credentials)
                .setRetrySettings(ServiceOptions.getNoRetrySettings())
                .setTransportOptions(HttpTransportOptions.newBuilder()
                        .setHttpTransportFactory(() -> http)
                        .setConnectTimeout((int) transport.timeout().toMillis())
                        .setReadTimeout((int) transport.timeout().toMillis())
                        .build())
                .build()
                .getService();
        return new GcsBucket(name, server, client, credentials, transport);
    }

    // A parser's complaint may quote the key, so none is kept as a cause.
    private Credentials serviceAccount(String json) {
        try {
            return readOnly(
                    ServiceAccountCredentials.fromStream(new ByteArrayInputStream(json.getBytes(UTF_8)), () -> logins));
        } catch (IOException | RuntimeException e) {
            throw new OctaException(
                    "connection " + connection.name() + ": its secret is not the JSON key of a service account");
        }
    }

    private Credentials applicationDefault() {
        try {
            return readOnly(GoogleCredentials.getApplicationDefault(() -> logins));
        } catch (IOException | RuntimeException e) {
            throw new OctaException(
                    environment.get("GOOGLE_APPLICATION_CREDENTIALS").isPresent()
                            ? "GOOGLE_APPLICATION_CREDENTIALS does not name a readable file of Google credentials"
                            : "no Google credentials were found; run gcloud auth application-default login, set "
                                    + "GOOGLE_APPLICATION_CREDENTIALS, or save a connection (anonymous=true for a "
                                    + "public bucket)");
        }
    }

    private static Credentials readOnly(GoogleCredentials credentials) {
        if (credentials instanceof ServiceAccountCredentials account) {
            return new SharedToken(account.createWithCustomRetryStrategy(false).createScoped(READ_ONLY));
        }
        // A federated or impersonated login needs the wider scope to get a token at all.
        return new SharedToken(credentials.createScopedRequired() ? credentials.createScoped(PLATFORM) : credentials);
    }
}
