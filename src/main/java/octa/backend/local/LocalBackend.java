package octa.backend.local;

import jakarta.inject.Singleton;
import java.util.List;
import octa.storage.connection.Connection;
import octa.storage.model.Location;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** Opens a path on this machine. */
@Singleton
public final class LocalBackend implements Backend {
    @Override
    public List<String> schemes() {
        return List.of(Location.LOCAL);
    }

    @Override
    public Store open(Location location, @Nullable Connection connection) {
        return new LocalStore(location.localPath());
    }
}
