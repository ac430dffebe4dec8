package octa.storage.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import octa.storage.model.Location;
import org.jspecify.annotations.Nullable;

/** The locations that a saved connection is for. Paths are compared by whole parts. */
public sealed interface ConnectionScope {
    /** True for the same bucket, or for the same server and user. */
    boolean isOnServerOf(Location location);

    /** The path that the connection is confined to. */
    List<String> root();

    List<String> parts(String path);

    /** True if the location asks for a login that the connection does not name. */
    boolean addsUser(Location location);

    default boolean holds(Location location) {
        List<String> root = root();
        List<String> path = parts(location.path());
        return path.size() >= root.size() && path.subList(0, root.size()).equals(root);
    }

    /** True if a path has a part that a server, or a proxy in front of it, could take for {@code ..}. */
    static boolean climbs(String path) {
        String decoded = new String(WebAddress.decode(path), UTF_8);
        return Arrays.asList(decoded.split("[/\\\\]", -1)).contains("..");
    }

    /** Keys under a prefix. Every part of a key counts, even an empty one. */
    record InBucket(String bucket, String prefix) implements ConnectionScope {
        @Override
        public boolean isOnServerOf(Location location) {
            return bucket.equals(location.host());
        }

        @Override
        public List<String> root() {
            return parts(prefix.replaceAll("^/|/$", ""));
        }

        @Override
        public List<String> parts(String path) {
            return path.isEmpty() ? List.of() : List.of(path.split("/", -1));
        }

        @Override
        public boolean addsUser(Location location) {
            return false;
        }
    }

    /**
     * A folder on a server.
     *
     * @param defaultPort the port of a location that names none
     * @param hasLinks true if a symbolic link can lead out of the folder
     */
    record OnServer(
            String scheme, @Nullable String user, String host, int port, int defaultPort, String path, boolean hasLinks)
            implements ConnectionScope {
        @Override
        public boolean isOnServerOf(Location location) {
            return location.scheme().equals(scheme)
                    && bare(host).equalsIgnoreCase(bare(location.host()))
                    && port == (location.port() == Location.NO_PORT ? defaultPort : location.port())
                    && (user == null || location.user() == null || user.equals(location.user()));
        }

        @Override
        public List<String> root() {
            return parts(path);
        }

        @Override
        public List<String> parts(String text) {
            return Location.resolveDots(text);
        }

        @Override
        public boolean addsUser(Location location) {
            return location.user() != null && user == null;
        }

        private static String bare(String host) {
            return host.replaceAll("^\\[|]$", "");
        }
    }
}
