package octa.storage.gcs;

import jakarta.inject.Singleton;
import java.util.List;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.Connection;
import octa.storage.bucket.Bucket;
import octa.storage.bucket.BucketBackend;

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
