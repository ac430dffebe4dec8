package octa.storage.connection;

import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Location;

/** The saved connections, and which of them a location uses. The file is read at each use, so a server sees changes. */
@Singleton
public final class Connections {
    private static final Set<String> BUCKETS = Set.of("s3", "az", "gs");
    private static final Set<String> WEBDAV = Set.of("dav", "davs");

    private final Environment environment;

    public Connections(Environment environment) {
        this.environment = environment;
    }

    /** In the order of their names. */
    public List<Connection> list() {
        return new ConnectionFile(environment)
                .read().stream().sorted(Comparator.comparing(Connection::name)).toList();
    }

    /** Returns whether it replaced one of the same name. */
    public boolean add(Connection connection) {
        var replaced = new AtomicBoolean();
        new ConnectionFile(environment).update(saved -> {
            List<Connection> all = new ArrayList<>(saved);
            replaced.set(all.removeIf(other -> other.name().equals(connection.name())));
            all.add(connection);
            return all;
        });
        return replaced.get();
    }

    public void remove(String name) {
        new ConnectionFile(environment).update(saved -> {
            List<Connection> rest = new ArrayList<>(saved);
            if (!rest.removeIf(connection -> connection.name().equals(name))) {
                throw new OctaException("no connection is named " + name + "; --list-connections shows the names");
            }
            return rest;
        });
    }

    /** Empty for ambient credentials. Fails if the reach does not cover the location. */
    public Optional<Connection> choose(Location location, AccessPolicy access) {
        return switch (access) {
            case AccessPolicy.CommandLine _ -> forCommandLine(location);
            case AccessPolicy.Mcp _ -> ambientOnly(location);
            case AccessPolicy.Sandbox _ -> Optional.of(inSandbox(location));
        };
    }

    /** The folder that links must stay in, where the storage has links and the reach has a limit. */
    public static Optional<Location> fence(Location location, Connection connection, AccessPolicy access) {
        if (!(access instanceof AccessPolicy.Sandbox) || connection.kind() != Connection.Kind.SFTP) {
            return Optional.empty();
        }
        String root = String.join("/", new ConnectionScope(connection).root());
        return Optional.of(new Location(location.scheme(), location.user(), location.host(), location.port(), root));
    }

    public static OctaException outsideSandbox(Location location) {
        return new OctaException(location + ": outside the sandbox; the server reaches only what lies inside a "
                + "connection saved with octa --add-connection");
    }

    private Optional<Connection> forCommandLine(Location location) {
        if (namesConnection(location)) {
            return Optional.of(candidates(location)
                    .findFirst()
                    .orElseThrow(() -> new OctaException(location + ": no connection named " + location.user()
                            + " is saved for this bucket; --list-connections shows those that are"))
                    .connection());
        }
        Optional<Connection> best = best(location, candidates(location));
        if (best.isEmpty() && WEBDAV.contains(location.scheme())) {
            boolean secure = location.scheme().equals("davs");
            throw new OctaException(location + ": WebDAV needs a saved connection that covers this path, such as: "
                    + "octa --add-connection kind=webdav,name=NAME,user=USER,url=" + (secure ? "https://" : "http://")
                    + location.host() + (location.port() == Location.NO_PORT ? "" : ":" + location.port())
                    + (secure ? "" : ",allow_http=true") + " --secret-env VAR");
        }
        return best;
    }

    private static Optional<Connection> ambientOnly(Location location) {
        if (namesConnection(location) || WEBDAV.contains(location.scheme())) {
            throw new OctaException(location + ": " + (namesConnection(location) ? "this location" : "WebDAV")
                    + " needs a saved connection, and --mcp uses ambient credentials only; save one with "
                    + "octa --add-connection and start the server with --mcp-sandbox, or use the command line");
        }
        return Optional.empty();
    }

    private Connection inSandbox(Location location) {
        if (ConnectionScope.climbs(location.path())) {
            throw outsideSandbox(location);
        }
        return best(location, candidates(location).filter(scope -> !scope.addsUser(location)))
                .orElseThrow(() -> outsideSandbox(location));
    }

    private Stream<ConnectionScope> candidates(Location location) {
        return list().stream()
                .filter(connection ->
                        !namesConnection(location) || connection.name().equals(location.user()))
                .map(ConnectionScope::new)
                .filter(scope -> scope.isOnServerOf(location));
    }

    private static Optional<Connection> best(Location location, Stream<ConnectionScope> candidates) {
        Comparator<ConnectionScope> closer = Comparator.<ConnectionScope>comparingInt(
                        scope -> scope.root().size())
                .thenComparing(scope -> !scope.addsUser(location));
        List<ConnectionScope> matching =
                candidates.filter(scope -> scope.holds(location)).toList();
        List<Connection> best = matching.stream()
                .filter(scope -> matching.stream().allMatch(other -> closer.compare(scope, other) >= 0))
                .map(ConnectionScope::connection)
                .toList();
        if (best.size() > 1) {
            String remedy = BUCKETS.contains(location.scheme())
                    ? "name one, as in " + location.scheme() + "://"
                            + best.getFirst().name() + "@" + location.host()
                    : "put the user in the location, or remove one";
            throw new OctaException(location + ": the connections "
                    + best.stream().map(Connection::name).collect(Collectors.joining(", ")) + " match equally well; "
                    + remedy);
        }
        return best.stream().findFirst();
    }

    private static boolean namesConnection(Location location) {
        return BUCKETS.contains(location.scheme()) && location.user() != null;
    }
}
