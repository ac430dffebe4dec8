package octa.backend.local;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import octa.storage.connection.Connection;
import octa.storage.model.Location;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** Opens a path on this machine. */
@Singleton
public final class LocalBackend implements Backend {
    /** Linux's own calls take a while to set up, which only a run with many files wins back. */
    private static final int NAMES_BEFORE_LINUX_CALLS = 1000;

    private final AtomicLong listedNames = new AtomicLong();
    private volatile @Nullable LinuxFiles linux;

    @Override
    public List<String> schemes() {
        return List.of(Location.LOCAL);
    }

    @Override
    public Store open(Location location, @Nullable Connection connection) {
        return new LocalStore(new LocalRoot(location.localPath(), this));
    }

    void countListedName() {
        if (listedNames.incrementAndGet() == NAMES_BEFORE_LINUX_CALLS) {
            useLinuxCalls();
        }
    }

    void useLinuxCalls() {
        linux = LinuxFiles.load();
    }

    @Nullable
    LinuxFiles linux() {
        return linux;
    }
}
