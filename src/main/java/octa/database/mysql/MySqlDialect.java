package octa.database.mysql;

import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import octa.database.DatabaseColumn;
import octa.database.DatabaseSession;
import octa.database.Jdbc;
import octa.database.Relation;
import octa.database.SqlDialect;
import octa.database.TableDefinition;
import octa.database.TableDefinition.Isolation;
import octa.database.TableFailure;
import octa.database.login.DatabaseLogin;
import octa.database.login.TlsMode;
import org.mariadb.jdbc.Driver;

/** MySQL and MariaDB, through MariaDB's driver. */
final class MySqlDialect implements SqlDialect {
    private static final String RELATIONS = """
            SELECT table_schema, table_name, table_type NOT IN ('BASE TABLE', 'SYSTEM VERSIONED')
            FROM information_schema.tables WHERE table_schema = database()""";

    /** The catalog may compare names in any case, so its answers are checked again by their exact name. */
    private static final String COLUMNS = """
            SELECT table_name, column_name, data_type, column_type, is_nullable = 'NO' FROM information_schema.columns
            WHERE table_schema = database() AND table_name = ? ORDER BY ordinal_position""";

    private static final String STORAGE = """
            SELECT t.table_name, t.data_length, t.engine, e.transactions = 'YES'
            FROM information_schema.tables t LEFT JOIN information_schema.engines e ON e.engine = t.engine
            WHERE t.table_schema = database() AND t.table_name = ?""";

    private static final Set<Integer> ACCESS_DENIED = Set.of(1044, 1142, 1143);

    @Override
    public Connection connect(DatabaseLogin login, Duration timeout) throws SQLException {
        String mode = switch (login.tls().mode()) {
            case DISABLE -> "disable";
            case ALLOW, PREFER, REQUIRE -> "trust";
            case VERIFY_CA -> "verify-ca";
            case VERIFY_FULL -> "verify-full";
        };
        try {
            return connect(login, mode, timeout);
        } catch (SQLException e) {
            // The driver has no mode that takes TLS where it is offered, which is what the mysql client does.
            if (login.tls().mode().compareTo(TlsMode.PREFER) <= 0
                    && String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
                return connect(login, "disable", timeout);
            }
            throw e;
        }
    }

    private static Connection connect(DatabaseLogin login, String mode, Duration timeout) throws SQLException {
        var properties = new Properties();
        properties.setProperty("database", login.database());
        properties.setProperty("user", login.user());
        properties.setProperty("password", login.password());
        properties.setProperty("sslMode", mode);
        if (login.tls().caFile() != null) {
            properties.setProperty("serverSslCert", login.tls().caFile().toString());
        }
        // MySQL's default login needs the server's key where there is no TLS.
        properties.setProperty("allowPublicKeyRetrieval", "true");
        // The server may neither ask for a local file nor send octa to another host.
        properties.setProperty("allowLocalInfile", "false");
        properties.setProperty("permitRedirect", "false");
        properties.setProperty("useServerPrepStmts", "true");
        properties.setProperty("cachePrepStmts", "false");
        properties.setProperty("autocommit", "false");
        properties.setProperty("connectTimeout", Integer.toString(DatabaseSession.millis(timeout)));
        properties.setProperty("connectionAttributes", "program_name:octa");
        return Objects.requireNonNull(new Driver().connect("jdbc:mariadb://" + login.server(), properties));
    }

    /** A server's own {@code sql_select_limit} would cut a table short, and its {@code sql_mode} can change values. */
    @Override
    public void begin(Jdbc sql) throws SQLException {
        sql.execute(
                "SET SESSION sql_mode = '', time_zone = '+00:00', sql_select_limit = 18446744073709551615, sql_auto_is_null = 0,"
                        + " character_set_results = utf8mb4, net_write_timeout = 86400, wait_timeout = 86400",
                "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
                "START TRANSACTION WITH CONSISTENT SNAPSHOT");
    }

    /** Containers in two clusters can have one name and folder. The top of a short UUID is the second in which the server started. */
    @Override
    public String server(Jdbc sql) throws SQLException {
        return sql.list(
                        "SELECT concat_ws(' ', @@hostname, @@port, @@server_id, @@datadir, uuid_short() >> 24)",
                        row -> row.getString(1))
                .getFirst();
    }

    @Override
    public List<Relation> relations(Jdbc sql) throws SQLException {
        return sql.list(
                RELATIONS,
                row -> new Relation(row.getString(1), row.getString(2), row.getString(2), row.getBoolean(3), 1));
    }

    @Override
    public boolean hasSchemas() {
        return false;
    }

    @Override
    public TableDefinition define(Jdbc sql, Relation relation) throws SQLException {
        Set<String> json = lockAndFindJson(sql, relation);
        List<DatabaseColumn> columns = sql
                .list(
                        COLUMNS,
                        row -> {
                            String name = row.getString(2);
                            return Optional.of(MySqlTypes.column(
                                            name,
                                            quote(name),
                                            json.contains(name) ? "json" : row.getString(3),
                                            row.getString(4),
                                            row.getBoolean(5)))
                                    .filter(ofTable(row.getString(1), relation));
                        },
                        relation.name())
                .stream()
                .flatMap(Optional::stream)
                .toList();
        return sql
                .list(
                        STORAGE,
                        row -> Optional.of(
                                        row.getString(3) == null
                                                ? TableDefinition.ofView(columns)
                                                : new TableDefinition(
                                                        columns,
                                                        row.getLong(2),
                                                        0,
                                                        row.getString(3).equals("InnoDB")
                                                                ? Isolation.SNAPSHOT
                                                                : row.getBoolean(4)
                                                                        ? Isolation.UNKNOWN
                                                                        : Isolation.NONE))
                                .filter(ofTable(row.getString(1), relation)),
                        relation.name())
                .stream()
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(() -> new SQLException("the table is not in the server's catalog"));
    }

    private static <T> Predicate<T> ofTable(String name, Relation relation) {
        return _ -> name.equals(relation.name());
    }

    /**
     * The catalog silently leaves out the columns that a login may not read, and this query fails for them. Only its
     * result tells MariaDB's JSON from text.
     */
    private Set<String> lockAndFindJson(Jdbc sql, Relation relation) throws SQLException {
        try (Statement statement = sql.connection().createStatement()) {
            ResultSetMetaData result = statement
                    .executeQuery("SELECT * FROM " + quote(relation) + " LIMIT 0")
                    .getMetaData();
            Set<String> json = new HashSet<>();
            for (int column = 1; column <= result.getColumnCount(); column++) {
                if ("JSON".equalsIgnoreCase(result.getColumnTypeName(column))) {
                    json.add(result.getColumnLabel(column));
                }
            }
            return json;
        }
    }

    /** The server itself refuses to read a table that is newer than the snapshot. */
    @Override
    public boolean settle(Jdbc sql) {
        return true;
    }

    @Override
    public boolean needsSavepoints() {
        return false;
    }

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public String isNull(DatabaseColumn column) {
        return quote(column.name()) + " IS NULL";
    }

    /** The server sends without being asked, so a small number costs no round trips. */
    @Override
    public int fetchRows() {
        return 16;
    }

    @Override
    public TableFailure explain(SQLException failure) {
        return new TableFailure(
                ACCESS_DENIED.contains(failure.getErrorCode()) ? TableFailure.DENIED : TableFailure.OTHER,
                String.valueOf(failure.getMessage()).replaceFirst("^\\(conn=-?\\d+\\) ", ""));
    }
}
