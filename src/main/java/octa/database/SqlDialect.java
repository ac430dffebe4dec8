package octa.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import octa.database.login.DatabaseLogin;

/** What differs between database products, once octa knows how to log in. */
public interface SqlDialect {
    /** Without auto-commit. {@code timeout} is for making the connection. */
    Connection connect(DatabaseLogin login, Duration timeout) throws SQLException;

    /** Starts a read-only transaction that sees one snapshot, with settings under which no value depends on the server's. */
    void begin(Jdbc sql) throws SQLException;

    /** What tells the server from all others, under whichever name it was reached. */
    String server(Jdbc sql) throws SQLException;

    /** The user's tables and views in the database. */
    List<Relation> relations(Jdbc sql) throws SQLException;

    /** Whether a database holds schemas, and is not one itself. */
    boolean hasSchemas();

    /** Takes the lock that keeps a table's definition as it is, and then reads it. */
    TableDefinition define(Jdbc sql, Relation relation) throws SQLException;

    /** Called after the last {@link #define}. False if a table was replaced between the snapshot and its lock. */
    boolean settle(Jdbc sql) throws SQLException;

    /** Whether a failed statement spoils its transaction, unless it is rolled back to a savepoint. */
    boolean needsSavepoints();

    String quote(String name);

    default String quote(Relation relation) {
        return quote(relation.schema()) + "." + quote(relation.name());
    }

    /** A condition that holds where a column is SQL's null. */
    String isNull(DatabaseColumn column);

    /** The most rows that the driver should hold at once. */
    int fetchRows();

    /** A failure in the server's own words. */
    TableFailure explain(SQLException failure);
}
