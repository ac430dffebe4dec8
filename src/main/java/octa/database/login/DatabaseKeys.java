package octa.database.login;

import java.util.List;
import octa.storage.connection.Connection;
import octa.storage.connection.ValueRule;

/** The keys of a saved connection to a database. */
public final class DatabaseKeys {
    /** A driver would take a comma, a bracket or a question mark in a host for its own syntax. */
    static final String HOST_FORM = "[\\w.-]+|\\[?[0-9A-Fa-f.]*(:[0-9A-Fa-f.]*){2,7}]?";

    public static final Connection.Key HOST = new Connection.Key(
            "host",
            ValueRule.matching(
                    HOST_FORM, "must be a bare name or address; port, user and database have keys of their own"));
    public static final Connection.Key PORT = new Connection.Key("port", ValueRule.PORT);
    public static final Connection.Key DATABASE = new Connection.Key(
            "database", ValueRule.matching("(?!\\.\\.?$)[^/]+", "must be the bare name of one database"));
    public static final Connection.Key SSLMODE = new Connection.Key(
            "sslmode",
            (key, value) -> ValueRule.require(TlsMode.named(value).isPresent(), key + " must be " + TlsMode.NAMES));

    public static final List<Connection.Key> ALL =
            List.of(HOST, PORT, Connection.Key.USER, DATABASE, Connection.Key.CA_FILE, SSLMODE);

    private DatabaseKeys() {}
}
