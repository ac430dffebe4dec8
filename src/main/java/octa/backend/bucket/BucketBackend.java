package octa.backend.bucket;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import octa.storage.connection.Connection;
import octa.storage.connection.ConnectionKind;
import octa.storage.connection.ConnectionScope;
import octa.storage.connection.ValueRule;
import octa.storage.model.Location;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** Keeps one client for each bucket and connection. */
public abstract class BucketBackend implements Backend, ConnectionKind {
    private final Map<Client, Bucket> clients = new ConcurrentHashMap<>();

    /** Checks the set-up and builds the client. It sends no request. */
    protected abstract Bucket connect(String bucket, Connection connection);

    @Override
    public final Connection.Key requiredKey() {
        return Connection.Key.BUCKET;
    }

    @Override
    public void check(Connection connection) {
        ValueRule.require(
                !connection.flag(Connection.Key.ANONYMOUS) || !connection.has(Connection.Key.SECRET_ENV),
                "anonymous=true takes no --secret-env");
    }

    @Override
    public final ConnectionScope scope(Connection connection) {
        return new ConnectionScope.InBucket(
                connection.get(Connection.Key.BUCKET).orElse(""),
                connection.get(Connection.Key.PREFIX).orElse(""));
    }

    @Override
    public final boolean namedInLocations() {
        return true;
    }

    @Override
    public final Store open(Location location, @Nullable Connection connection) {
        // A connection that sets nothing leaves everything to the ambient settings.
        var client = new Client(
                BucketStore.bucketName(location),
                connection != null ? connection : new Connection(kind(), "", Map.of()));
        return new BucketStore(
                clients.computeIfAbsent(client, key -> connect(key.bucket(), key.connection())), location.path());
    }

    private record Client(String bucket, Connection connection) {}
}
