package octa.backend.bucket;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import octa.storage.connection.Connection;
import octa.storage.model.Location;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** Keeps one client for each bucket and connection. */
public abstract class BucketBackend implements Backend {
    private final Map<Client, Bucket> clients = new ConcurrentHashMap<>();

    /** Checks the set-up and builds the client. It sends no request. */
    protected abstract Bucket connect(String bucket, Connection connection);

    protected abstract Connection.Kind kind();

    @Override
    public final Store open(Location location, @Nullable Connection connection) {
        // A connection that sets nothing leaves everything to the ambient settings.
        var client = new Client(
                BucketStore.bucketName(location),
                connection != null ? connection : new Connection(kind(), "", Map.of()));
        return new BucketStore(
                clients.computeIfAbsent(client, key -> connect(key.bucket(), key.connection())), location);
    }

    private record Client(String bucket, Connection connection) {}
}
