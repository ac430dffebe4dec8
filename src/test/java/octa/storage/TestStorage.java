package octa.storage;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.backend.azure.AzureBackend;
import octa.backend.gcs.GcsBackend;
import octa.backend.local.LocalBackend;
import octa.backend.s3.S3Backend;
import octa.backend.sftp.SftpBackend;
import octa.backend.webdav.WebDavBackend;
import octa.config.Environment;
import octa.config.Settings;
import octa.config.TestSettings;
import octa.database.Databases;
import octa.database.mysql.MySqlProduct;
import octa.database.postgres.PostgresProduct;
import octa.storage.connection.Connection;
import octa.storage.connection.ConnectionKind;
import octa.storage.connection.Connections;
import octa.storage.model.AccessPolicy;
import octa.storage.spi.Backend;

/** The storage beans, wired by hand. */
public final class TestStorage {
    public static final AccessPolicy ANYWHERE = new AccessPolicy.CommandLine();

    /** Sees no variable of the real process, and no config folder. */
    public static final Environment EMPTY = new Environment(Map.of("OCTA_CONFIG_DIR", "target/no-config"));

    public static final Settings DEFAULTS = TestSettings.load(EMPTY);

    private TestStorage() {}

    /** The default settings, with these variables set. */
    public static Settings settings(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(EMPTY.variables());
        all.putAll(variables);
        return TestSettings.load(new Environment(all));
    }

    public static Settings withNetwork(Duration timeout, int retries) {
        return settings(
                Map.of("OCTA_NETWORK_TIMEOUT", timeout.toMillis() + "ms", "OCTA_NETWORK_RETRIES", "" + retries));
    }

    /** The saved connections that the environment leads to, of every kind. */
    public static Connections connections(Environment environment) {
        List<ConnectionKind> kinds = List.of(
                new S3Backend(DEFAULTS, environment),
                new AzureBackend(DEFAULTS, environment),
                new GcsBackend(DEFAULTS, environment),
                new SftpBackend(DEFAULTS, environment),
                new WebDavBackend(DEFAULTS, environment),
                new PostgresProduct(),
                new MySqlProduct());
        return new Connections(kinds, environment, ObjectMapper::new);
    }

    /** What {@code --add-connection} makes of a spec. */
    public static Connection connection(String spec, String secretEnv, Environment environment) {
        return connections(environment).parse(spec, secretEnv);
    }

    public static Databases databases(Environment environment) {
        return new Databases(
                List.of(new PostgresProduct(), new MySqlProduct()),
                connections(environment),
                TestSettings.load(environment),
                environment);
    }

    public static Storage local() {
        return of(EMPTY);
    }

    /** Local folders and the given back ends, with the settings and connections that the environment leads to. */
    public static Storage of(Environment environment, Backend... remote) {
        List<Backend> backends = new ArrayList<>(List.of(remote));
        backends.add(new LocalBackend());
        return new Storage(backends, connections(environment), TestSettings.load(environment), environment);
    }
}
