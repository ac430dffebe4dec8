package octa.backend.azure;

import static octa.storage.connection.Connection.Key.ALLOW_HTTP;
import static octa.storage.connection.Connection.Key.ANONYMOUS;
import static octa.storage.connection.Connection.Key.BUCKET;
import static octa.storage.connection.Connection.Key.CA_FILE;
import static octa.storage.connection.Connection.Key.ENDPOINT;
import static octa.storage.connection.Connection.Key.PREFIX;
import static octa.storage.connection.Connection.Key.SECRET_ENV;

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
    static final Connection.Key TENANT_ID = new Connection.Key("tenant_id", ValueRule.WORD);
    static final Connection.Key CLIENT_ID = new Connection.Key("client_id", ValueRule.WORD);
    static final Connection.Key MANAGED_IDENTITY = new Connection.Key("managed_identity", ValueRule.FLAG);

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
        return List.of(
                PREFIX,
                BUCKET,
                ENDPOINT,
                ANONYMOUS,
                ALLOW_HTTP,
                CA_FILE,
                ACCOUNT,
                TENANT_ID,
                CLIENT_ID,
                MANAGED_IDENTITY);
    }

    @Override
    public void check(Connection connection) {
        super.check(connection);
        if (connection.flag(MANAGED_IDENTITY)) {
            ValueRule.require(
                    !connection.has(SECRET_ENV) && !connection.has(TENANT_ID) && !connection.flag(ANONYMOUS),
                    "managed_identity=true takes no --secret-env, tenant_id or anonymous");
        } else if (connection.has(TENANT_ID) || connection.has(CLIENT_ID)) {
            ValueRule.require(
                    connection.has(TENANT_ID) && connection.has(CLIENT_ID) && connection.has(SECRET_ENV),
                    "a service principal needs tenant_id, client_id and --secret-env");
        }
    }

    @Override
    protected Bucket connect(String bucket, Connection connection) {
        return new AzureSetup(connection, environment, settings.network().timeout()).container(bucket);
    }
}
