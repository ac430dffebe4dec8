package octa.backend.azure;

import jakarta.inject.Singleton;
import java.util.List;
import octa.backend.bucket.Bucket;
import octa.backend.bucket.BucketBackend;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;

@Singleton
public final class AzureBackend extends BucketBackend {
    private final Settings settings;
    private final Environment environment;

    public AzureBackend(Settings settings, Environment environment) {
        this.settings = settings;
        this.environment = environment;
    }

    @Override
    public List<String> schemes() {
        return List.of("az");
    }

    @Override
    protected Connection.Kind kind() {
        return Connection.Kind.AZURE;
    }

    @Override
    protected Bucket connect(String bucket, Connection connection) {
        return new AzureSetup(connection, environment, settings.network()).container(bucket);
    }
}
