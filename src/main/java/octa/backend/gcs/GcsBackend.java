package octa.backend.gcs;

import jakarta.inject.Singleton;
import java.util.List;
import octa.backend.bucket.Bucket;
import octa.backend.bucket.BucketBackend;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;

@Singleton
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
    protected Connection.Kind kind() {
        return Connection.Kind.GCS;
    }

    @Override
    protected Bucket connect(String bucket, Connection connection) {
        return new GcsSetup(connection, environment, settings.network()).bucket(bucket);
    }
}
