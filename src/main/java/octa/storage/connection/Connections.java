package octa.storage.connection;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.arc.All;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Location;
import org.jspecify.annotations.Nullable;

/** The saved connections, and which of them a location uses. The file is read at each use, so a server sees changes. */
@Singleton
public final class Connections {
    private final List<ConnectionKind> kinds;
    private final Environment environment;
    private final ConnectionSpec spec;
    private final Provider<ObjectMapper> json;

    /** The mapper is made on first use, since a local run never reads the file. */
    public Connections(@All List<ConnectionKind> kinds, Environment environment, Provider<ObjectMapper> json) {
        this.kinds = kinds;
        this.environment = environment;
        this.spec = new ConnectionSpec(kinds, environment);
        this.json = json;
    }

    /** Reads the argument of {@code --add-connection}. Relative file names are made absolute. */
    public Connection parse(String text, @Nullable String secretEnv) {
        return spec.parse(text, secretEnv);
    }

    /** In the order of their names. */
    public List<Connection> list() {
        return file().read().stream()
                .sorted(Comparator.comparing(Connection::name))
                .toList();
    }

    /** Returns whether it replaced one of the same name. */
    public boolean add(Connection connection) {
        var replaced = new AtomicBoolean();
        file().update(saved -> {
            List<Connection> all = new ArrayList<>(saved);
            replaced.set(all.removeIf(other -> other.name().equals(connection.name())));
            all.add(connection);
            return all;
        });
        return replaced.get();
    }

    public void remove(String name) {
        file().update(saved -> {
            List<Connection> rest = new ArrayList<>(saved);
            if (!rest.removeIf(connection -> connection.name().equals(name))) {
                throw new OctaException("no connection is named " + name + "; --list-connections shows the names");
            }
            return rest;
        });
    }

    /** Empty for ambient credentials. Fails if the access policy does not cover the location. */
    public Optional<Connection> choose(Location location, AccessPolicy access) {
        return switch (access) {
            case AccessPolicy.CommandLine _ -> forCommandLine(location);
            case AccessPolicy.Mcp _ -> ambientOnly(location);
            case AccessPolicy.Sandbox _ -> Optional.of(inSandbox(location));
        };
    }

    /** The folder that links must stay in. Empty outside a sandbox, and for storage that has no links. */
    public Optional<Location> fence(Location location, Connection connection, AccessPolicy access) {
        if (!(access instanceof AccessPolicy.Sandbox
                && scope(connection) instanceof ConnectionScope.OnServer server
                && server.hasLinks())) {
            return Optional.empty();
        }
        String root = String.join("/", server.root());
        return Optional.of(new Location(location.scheme(), location.user(), location.host(), location.port(), root));
    }

    /** Whether a kind of connection has this scheme. */
    public boolean knows(String scheme) {
        return kinds.stream().anyMatch(kind -> kind.schemes().contains(scheme));
    }

    /** The widest location that a connection covers. */
    public Location rootOf(Connection connection) {
        return switch (scope(connection)) {
            case ConnectionScope.InBucket bucket ->
                new Location(
                        spec.kind(connection.kind()).schemes().getFirst(),
                        connection.name(),
                        bucket.bucket(),
                        Location.NO_PORT,
                        String.join("/", bucket.root()));
            case ConnectionScope.OnServer server ->
                new Location(
                        server.scheme(),
                        server.user(),
                        server.host().matches("[^\\[]*:.*") ? "[" + server.host() + "]" : server.host(),
                        server.port() == server.defaultPort() ? Location.NO_PORT : server.port(),
                        String.join("/", server.root()));
        };
    }

    public static OctaException outsideSandbox(Location location) {
        return new OctaException(location + ": outside the sandbox; the server reaches only what lies inside a "
                + "connection saved with octa --add-connection, and list_locations names those");
    }

    private Optional<Connection> forCommandLine(Location location) {
        if (namesConnection(location)) {
            return Optional.of(candidates(location)
                    .findFirst()
                    .orElseThrow(() -> new OctaException(location + ": no connection named " + location.user()
                            + " is saved for this bucket; --list-connections shows those that are")));
        }
        Optional<Connection> best = best(location, candidates(location));
        Optional<ConnectionKind.Needed> needed = kindOf(location).flatMap(kind -> kind.needed(location));
        if (best.isEmpty() && needed.isPresent()) {
            throw new OctaException(location + ": " + needed.get().service()
                    + " needs a saved connection that covers this path, such as: octa --add-connection "
                    + needed.get().example());
        }
        return best;
    }

    private Optional<Connection> ambientOnly(Location location) {
        Optional<String> needy = namesConnection(location)
                ? Optional.of("this location")
                : kindOf(location).flatMap(kind -> kind.needed(location)).map(ConnectionKind.Needed::service);
        if (needy.isPresent()) {
            throw new OctaException(location + ": " + needy.get()
                    + " needs a saved connection, and --mcp uses ambient credentials only; save one with "
                    + "octa --add-connection and start the server with --mcp-sandbox, or use the command line");
        }
        return Optional.empty();
    }

    private Connection inSandbox(Location location) {
        if (ConnectionScope.climbs(location.path())) {
            throw outsideSandbox(location);
        }
        return best(location, candidates(location).filter(saved -> !scope(saved).addsUser(location)))
                .orElseThrow(() -> outsideSandbox(location));
    }

    private Stream<Connection> candidates(Location location) {
        return list().stream()
                .filter(saved -> spec.kind(saved.kind()).schemes().contains(location.scheme()))
                .filter(saved -> !namesConnection(location) || saved.name().equals(location.user()))
                .filter(saved -> scope(saved).isOnServerOf(location));
    }

    /** The connection with the longest prefix that holds the location. */
    private Optional<Connection> best(Location location, Stream<Connection> candidates) {
        Comparator<Connection> closer = Comparator.<Connection>comparingInt(
                        saved -> scope(saved).root().size())
                .thenComparing(saved -> !scope(saved).addsUser(location));
        List<Connection> matching =
                candidates.filter(saved -> scope(saved).holds(location)).toList();
        List<Connection> best = matching.stream()
                .filter(saved -> matching.stream().allMatch(other -> closer.compare(saved, other) >= 0))
                .toList();
        if (best.size() > 1) {
            String remedy = kindOf(location).orElseThrow().namedInLocations()
                    ? "name one, as in " + location.scheme() + "://"
                            + best.getFirst().name() + "@" + location.host()
                    : "put the user in the location, or remove one";
            throw new OctaException(location + ": the connections "
                    + best.stream().map(Connection::name).collect(Collectors.joining(", ")) + " match equally well; "
                    + remedy);
        }
        return best.stream().findFirst();
    }

    private boolean namesConnection(Location location) {
        return location.user() != null
                && kindOf(location).filter(ConnectionKind::namedInLocations).isPresent();
    }

    private Optional<ConnectionKind> kindOf(Location location) {
        return kinds.stream()
                .filter(kind -> kind.schemes().contains(location.scheme()))
                .findFirst();
    }

    private ConnectionScope scope(Connection connection) {
        return spec.kind(connection.kind()).scope(connection);
    }

    private ConnectionFile file() {
        return new ConnectionFile(environment.configFolder(), spec, json.get());
    }
}
