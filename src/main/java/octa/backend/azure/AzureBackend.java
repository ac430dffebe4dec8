package octa.backend.azure;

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
import octa.storage.connection.ValueRule;

@Singleton
@Priority(40)
public final class AzureBackend extends BucketBackend {
    static final Connection.Key ACCOUNT = new Connection.Key("account", ValueRule.WORD);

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
    public String kind() {
        return "azure";
    }

    @Override
    public List<Connection.Key> keys() {
        return List.of(PREFIX, BUCKET, ENDPOINT, ANONYMOUS, ALLOW_HTTP, ACCOUNT);
    }

    @Override
    protected Bucket connect(String bucket, Connection connection) {
        return new AzureSetup(connection, environment, settings.network()).container(bucket);
    }
}
