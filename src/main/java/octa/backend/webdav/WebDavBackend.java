package octa.backend.webdav;

import static octa.storage.connection.Connection.Key.ALLOW_HTTP;
import static octa.storage.connection.Connection.Key.CA_FILE;
import static octa.storage.connection.Connection.Key.PREFIX;
import static octa.storage.connection.Connection.Key.SECRET_ENV;
import static octa.storage.connection.Connection.Key.USER;

import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import octa.config.Environment;
import octa.config.Settings;
import octa.storage.connection.Connection;
import octa.storage.connection.ConnectionKind;
import octa.storage.connection.ConnectionScope;
import octa.storage.connection.ValueRule;
import octa.storage.connection.WebAddress;
import octa.storage.model.Location;
import octa.storage.spi.Backend;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** {@code davs://host[:port]/path}, and {@code dav://} for plain HTTP. It has no ambient credentials. */
@Singleton
@Priority(10)
public final class WebDavBackend implements Backend, ConnectionKind {
    static final Connection.Key URL = new Connection.Key("url", ValueRule.URL);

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
    public String kind() {
        return "webdav";
    }

    @Override
    public List<Connection.Key> keys() {
        return List.of(PREFIX, ALLOW_HTTP, CA_FILE, USER, URL);
    }

    @Override
    public Connection.Key requiredKey() {
        return URL;
    }

    @Override
    public void check(Connection connection) {
        ValueRule.require(!connection.has(SECRET_ENV) || connection.has(USER), "a password needs a user");
    }

    @Override
    public ConnectionScope scope(Connection connection) {
        WebAddress url = address(connection);
        return new ConnectionScope.OnServer(
                url.secure() ? "davs" : "dav",
                connection.get(USER).orElse(null),
                url.host(),
                url.port(),
                WebAddress.defaultPort(url.secure()),
                url.path() + "/" + connection.get(PREFIX).orElse(""),
                false);
    }

    @Override
    public Optional<Needed> needed(Location location) {
        boolean secure = location.scheme().equals("davs");
        return Optional.of(new Needed(
                "WebDAV",
                "kind=webdav,name=NAME,user=USER,url=" + (secure ? "https://" : "http://")
                        + location.host() + (location.port() == Location.NO_PORT ? "" : ":" + location.port())
                        + (secure ? "" : ",allow_http=true") + " --secret-env VAR"));
    }

    static WebAddress address(Connection connection) {
        return WebAddress.parse(connection.get(URL).orElse(""), URL.name());
    }

    @Override
    public Store open(Location location, @Nullable Connection connection) {
        DavClient client = clients.computeIfAbsent(
                Objects.requireNonNull(connection, "WebDAV is admitted only with a connection"),
                saved -> new DavClient(saved, environment, settings.network().timeout()));
        return new DavStore(client, DavPath.of(location.path()));
    }
}
