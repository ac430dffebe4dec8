package octa.database.login;

import java.util.List;
import java.util.regex.Pattern;
import octa.error.OctaException;
import octa.storage.model.Location;
import org.jspecify.annotations.Nullable;

/**
 * A location on a database server.
 *
 * @param name what follows the database: a table, a view or a schema; null for the whole database
 */
public record DatabaseLocation(
        Location given, String database, @Nullable String name) {
    private static final Pattern PARAMETER = Pattern.compile("[?&;]\\s*[\\w.-]*\\s*=");

    /** No message repeats a parameter or an odd host, since either could hold a password. */
    public static DatabaseLocation of(Location given) {
        String scheme = given.scheme() + "://";
        if (PARAMETER.matcher(given.toString()).find()) {
            throw new OctaException(
                    "a " + scheme + " location takes no parameters; logins and TLS come from the "
                            + "variables and files of the database's own client, or from a connection saved with --add-connection");
        }
        if (!given.host().matches(DatabaseKeys.HOST_FORM)) {
            throw new OctaException("a " + scheme + " location takes one host name or address");
        }
        List<String> parts = List.of(given.path().split("/", 2));
        if (parts.getFirst().matches("\\.{0,2}")
                || parts.getLast().isEmpty()
                || given.toString().contains("\0")) {
            throw new OctaException(given + ": expected " + scheme + "USER@HOST/DATABASE/TABLE");
        }
        return new DatabaseLocation(given, parts.getFirst(), parts.size() == 1 ? null : parts.getLast());
    }

    /** Without the brackets of an IPv6 address. */
    public String host() {
        return given.host().replaceAll("^\\[|]$", "");
    }

    @Override
    public String toString() {
        return given.toString();
    }
}
