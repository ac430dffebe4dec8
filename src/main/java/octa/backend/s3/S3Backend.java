package octa.backend.s3;

import static octa.storage.connection.Connection.Key.ALLOW_HTTP;
import static octa.storage.connection.Connection.Key.ANONYMOUS;
import static octa.storage.connection.Connection.Key.BUCKET;
import static octa.storage.connection.Connection.Key.CA_FILE;
import static octa.storage.connection.Connection.Key.ENDPOINT;
import static octa.storage.connection.Connection.Key.PREFIX;

import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import octa.backend.bucket.Bucket;
import octa.backend.bucket.BucketBackend;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;
import octa.storage.connection.ValueRule;
import org.jspecify.annotations.Nullable;

@Singleton
@Priority(50)
public final class S3Backend extends BucketBackend {
    static final Connection.Key REGION = new Connection.Key("region", ValueRule.WORD);
    static final Connection.Key PROFILE = new Connection.Key("profile", ValueRule.TEXT);
    static final Connection.Key FORCE_PATH_STYLE = new Connection.Key("force_path_style", ValueRule.FLAG);
    static final Connection.Key REQUESTER_PAYS = new Connection.Key("requester_pays", ValueRule.FLAG);

    private final Settings settings;
    private final Environment environment;
    private final @Nullable AmbientS3 ambient;
    private final Map<Connection, S3Setup> setups = new ConcurrentHashMap<>();

    /** For use outside Quarkus. It builds every client itself. */
    public S3Backend(Settings settings, Environment environment) {
        this(settings, environment, null);
    }

    @Inject
    S3Backend(Settings settings, Environment environment, @Nullable AmbientS3 ambient) {
        this.ambient = ambient;
        this.settings = settings;
        this.environment = environment;
    }

    @Override
    public List<String> schemes() {
        return List.of("s3");
    }

    @Override
    public String kind() {
        return "s3";
    }

    @Override
    public List<Connection.Key> keys() {
        return List.of(
                PREFIX,
                BUCKET,
                REGION,
                ENDPOINT,
                PROFILE,
                ANONYMOUS,
                FORCE_PATH_STYLE,
                ALLOW_HTTP,
                CA_FILE,
                REQUESTER_PAYS);
    }

    @Override
    public void check(Connection connection) {
        super.check(connection);
        ValueRule.require(
                !connection.flag(ANONYMOUS) || !connection.flag(REQUESTER_PAYS), "an anonymous requester cannot pay");
        if (connection.has(PROFILE)) {
            ValueRule.require(!connection.flag(ANONYMOUS), "anonymous=true takes no profile");
            ValueRule.require(!connection.has(Connection.Key.SECRET_ENV), "give either profile or --secret-env");
        }
    }

    @Override
    protected Bucket connect(String bucket, Connection connection) {
        AmbientS3 client = connection.name().isEmpty() ? ambient : null;
        return new S3Bucket(
                bucket,
                setups.computeIfAbsent(
                        connection,
                        _ -> new S3Setup(
                                connection, environment, settings.network().timeout(), client)));
    }
}
