package octa.storage.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import octa.storage.connection.Connection.Kind;
import octa.storage.model.Location;

/** Which locations a saved connection is for. Paths are compared by whole parts. */
record ConnectionScope(Connection connection) {
    private static final int SSH_PORT = 22;

    /** Whether a path has a part that a server, or a proxy in front of it, could take for {@code ..}. */
    static boolean climbs(String path) {
        String decoded = new String(WebAddress.decode(path), UTF_8);
        return Arrays.asList(decoded.split("[/\\\\]", -1)).contains("..");
    }

    /** The same service and bucket, or the same server and user. */
    boolean isOnServerOf(Location location) {
        return switch (connection.kind()) {
            case S3 -> isBucket(location, "s3");
            case AZURE -> isBucket(location, "az");
            case GCS -> isBucket(location, "gs");
            case SFTP ->
                location.scheme().equals("sftp")
                        && isServer(
                                location,
                                connection.get(Connection.Key.HOST).orElse(""),
                                connection
                                        .get(Connection.Key.PORT)
                                        .map(Integer::parseInt)
                                        .orElse(SSH_PORT),
                                SSH_PORT);
            case WEBDAV -> {
                WebAddress url = WebAddress.of(connection);
                yield location.scheme().equals(url.secure() ? "davs" : "dav")
                        && isServer(location, url.host(), url.port(), WebAddress.defaultPort(url.secure()));
            }
        };
    }

    boolean holds(Location location) {
        List<String> root = root();
        List<String> path = parts(location.path());
        return path.size() >= root.size() && path.subList(0, root.size()).equals(root);
    }

    /** The path that the connection is confined to. */
    List<String> root() {
        String prefix = connection.get(Connection.Key.PREFIX).orElse("");
        return connection.kind() == Kind.WEBDAV
                ? parts(WebAddress.of(connection).path() + "/" + prefix)
                : parts(prefix.replaceAll("^/|/$", ""));
    }

    /** Whether the location asks for a login that the connection does not name. */
    boolean addsUser(Location location) {
        return isServer()
                && location.user() != null
                && connection.get(Connection.Key.USER).isEmpty();
    }

    private boolean isServer() {
        return connection.kind() == Kind.SFTP || connection.kind() == Kind.WEBDAV;
    }

    private boolean isBucket(Location location, String scheme) {
        return location.scheme().equals(scheme)
                && connection.get(Connection.Key.BUCKET).orElse("").equals(location.host());
    }

    private boolean isServer(Location location, String host, int port, int defaultPort) {
        String user = location.user();
        return bare(host).equalsIgnoreCase(bare(location.host()))
                && port == (location.port() == Location.NO_PORT ? defaultPort : location.port())
                && (user == null
                        || connection.get(Connection.Key.USER).orElse(user).equals(user));
    }

    /** In a bucket every part counts, even an empty one. */
    private List<String> parts(String path) {
        if (isServer()) {
            return Location.resolveDots(path);
        }
        return path.isEmpty() ? List.of() : List.of(path.split("/", -1));
    }

    private static String bare(String host) {
        return host.replaceAll("^\\[|]$", "");
    }
}
