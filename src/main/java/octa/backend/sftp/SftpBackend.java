package octa.backend.sftp;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;
import octa.storage.model.Location;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** {@code sftp://[user@]host[:port]/path}. */
@Singleton
public final class SftpBackend implements Backend {
    private final Environment environment;
    private final Settings settings;
    private final Map<SshTarget, ChannelPool> pools = new ConcurrentHashMap<>();

    public SftpBackend(Settings settings, Environment environment) {
        this.environment = environment;
        this.settings = settings;
    }

    @Override
    public List<String> schemes() {
        return List.of("sftp");
    }

    @Override
    public Store open(Location location, @Nullable Connection connection) {
        JdkEd25519.register();
        ChannelPool pool = pools.computeIfAbsent(
                SshTarget.of(location, connection, environment),
                target ->
                        new ChannelPool(new SshLogin(target, settings.network().timeout())));
        return new SftpStore(pool, location.path());
    }
}
