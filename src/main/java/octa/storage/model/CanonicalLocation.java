package octa.storage.model;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a location really is, with its links and spellings resolved. Two with the same server and path are known to be
 * one folder, and are equal.
 *
 * @param server the machine, or the service and bucket, in one spelling; empty for this machine's disks
 * @param path the parts joined by {@code /}, with no slash at either end
 * @param hints what the server would share with itself under another name, such as a host key; a hint that ends in
 *     {@code *} matches every hint that starts the same way
 */
public record CanonicalLocation(String server, String path, Set<String> hints) {
    private static final String LOGIN = " as ";

    public CanonicalLocation(String server, String path) {
        this(server, path, Set.of());
    }

    /** The name of a server on which each user may see different folders. */
    public static String withLogin(String server, String user) {
        return server + LOGIN + user;
    }

    /** The server whoever logs in. It stays the same when keys are renewed. */
    public String serverWithoutLogin() {
        int login = server.indexOf(LOGIN);
        return login < 0 ? server : server.substring(0, login);
    }

    /** Takes any login out of a stored name of a path on this server. */
    public String withoutLogin(String name) {
        String own = serverWithoutLogin();
        int path = name.indexOf('/', own.length());
        return name.startsWith(own + LOGIN) && path >= 0 ? own + name.substring(path) : name;
    }

    /** True for the place itself and for what lies under it, and not for a sibling whose name starts the same. */
    public boolean contains(CanonicalLocation other) {
        return server.equals(other.server)
                && (path.isEmpty() || other.path.equals(path) || other.path.startsWith(path + "/"));
    }

    /** Whether the two are one folder, or could be. */
    public boolean mayBe(CanonicalLocation other) {
        return path.equals(other.path) && (server.equals(other.server) || hintsAt(other) || other.hintsAt(this));
    }

    private boolean hintsAt(CanonicalLocation other) {
        return hints.stream()
                .anyMatch(hint -> hint.endsWith("*")
                        ? other.hints.stream().anyMatch(theirs -> theirs.regionMatches(0, hint, 0, hint.length() - 1))
                        : other.hints.contains(hint));
    }

    public CanonicalLocation child(String name) {
        return new CanonicalLocation(server, path.isEmpty() ? name : path + "/" + name, hints);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CanonicalLocation place && server.equals(place.server) && path.equals(place.path);
    }

    @Override
    public int hashCode() {
        return Objects.hash(server, path);
    }
}
