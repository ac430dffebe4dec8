package octa.backend.gcs;

import static octa.storage.connection.Connection.Key.ALLOW_HTTP;
import static octa.storage.connection.Connection.Key.ANONYMOUS;
import static octa.storage.connection.Connection.Key.BUCKET;
import static octa.storage.connection.Connection.Key.ENDPOINT;
import static octa.storage.connection.Connection.Key.PREFIX;

import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import octa.backend.bucket.Bucket;
import octa.backend.bucket.BucketBackend;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;

@Singleton
@Priority(30)
public final class GcsBackend extends BucketBackend {
    private final Settings settings;
    private final Environment environment;

    public GcsBackend(Settings settings, Environment environment) {
        this.settings = settings;
        this.environment = environment;
    }

    @Override
    public List<String> schemes() {
        return List.of("gs");
    }

    @Override
    public String kind() {
        return "gcs";
    }

    @Override
    public List<Connection.Key> keys() {
        return List.of(PREFIX, BUCKET, ENDPOINT, ANONYMOUS, ALLOW_HTTP, Connection.Key.CA_FILE);
    }

    @Override
    protected Bucket connect(String bucket, Connection connection) {
        return new GcsSetup(connection, environment, settings.network().timeout()).bucket(bucket);
    }
}
