package octa.backend.webdav;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;
import octa.storage.model.Location;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** {@code davs://host[:port]/path}, and {@code dav://} for plain HTTP. It has no ambient credentials. */
@Singleton
public final class WebDavBackend implements Backend {
    private final Environment environment;
    private final Settings settings;
    private final Map<Connection, DavClient> clients = new ConcurrentHashMap<>();

    public WebDavBackend(Settings settings, Environment environment) {
        this.environment = environment;
        this.settings = settings;
    }

    @Override
    public List<String> schemes() {
        return List.of("davs", "dav");
    }

    @Override
    public Store open(Location location, @Nullable Connection connection) {
        DavClient client = clients.computeIfAbsent(
                Objects.requireNonNull(connection, "WebDAV is admitted only with a connection"),
                saved -> new DavClient(saved, environment, settings.network().timeout()));
        return new DavStore(client, DavPath.of(location.path()));
    }
}
