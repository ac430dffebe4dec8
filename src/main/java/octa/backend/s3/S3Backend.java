package octa.backend.s3;

import jakarta.inject.Singleton;
import java.util.List;
import octa.backend.bucket.Bucket;
import octa.backend.bucket.BucketBackend;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;

@Singleton
public final class S3Backend extends BucketBackend {
    private final Settings settings;
    private final Environment environment;

    public S3Backend(Settings settings, Environment environment) {
        this.settings = settings;
        this.environment = environment;
    }

    @Override
    public List<String> schemes() {
        return List.of("s3");
    }

    @Override
    protected Connection.Kind kind() {
        return Connection.Kind.S3;
    }

    @Override
    protected Bucket connect(String bucket, Connection connection) {
        return new S3Bucket(bucket, new S3Setup(connection, environment, settings.network()));
    }
}
