package octa.database.postgres;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import octa.database.DatabaseColumn;
import octa.database.DatabaseSession;
import octa.database.Jdbc;
import octa.database.Relation;
import octa.database.SqlDialect;
import octa.database.TableDefinition;
import octa.database.TableFailure;
import octa.database.login.ClientSettings;
import octa.database.login.DatabaseLogin;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL 10 and later. */
@RegisterForReflection(targets = DefaultJavaSSLFactory.class)
final class PostgresDialect implements SqlDialect {
    private static final String RELATIONS = """
            SELECT n.nspname, c.relname,
              c.relkind NOT IN ('r', 'p') OR c.relispartition OR c.oid IN (
                SELECT objid FROM pg_catalog.pg_depend WHERE deptype = 'e' AND classid = 'pg_catalog.pg_class'::regclass),
              coalesce(pg_catalog.array_position(pg_catalog.current_schemas(false), n.nspname), 0)
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname <> 'information_schema' AND n.nspname !~ '^pg_'""";

    private static final String COLUMNS = """
            SELECT attname, atttypid::int8, atttypmod, attndims, attnotnull FROM pg_catalog.pg_attribute
            WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum""";

    /** A query of a table also reads its partitions and the tables that inherit from it. Long values lie in TOAST tables. */
    private static final String STORAGE = """
            WITH RECURSIVE tree(id) AS (
              SELECT ?::regclass::oid UNION SELECT inhrelid FROM pg_catalog.pg_inherits JOIN tree ON inhparent = id)
            SELECT coalesce(sum(pg_catalog.pg_table_size(id)), 0)::int8, coalesce(bool_or(relkind IN ('v', 'f')), true),
              coalesce(max(pg_catalog.pg_relation_size(nullif(reltoastrelid, 0)) / reltuples) FILTER (WHERE reltuples >= 1), 0)::int8
            FROM tree JOIN pg_catalog.pg_class c ON c.oid = id""";

    /**
     * TRUNCATE and a rewriting ALTER TABLE leave an older snapshot an empty table. The catalog's rows are read as of the
     * snapshot, and its functions answer for the present, so they disagree about a table that was replaced or renamed.
     */
    private static final String REPLACED = """
            SELECT 1 FROM pg_catalog.pg_locks l LEFT JOIN pg_catalog.pg_class c ON c.oid = l.relation
            WHERE l.pid = pg_catalog.pg_backend_pid() AND l.locktype = 'relation' AND (c.oid IS NULL
              OR c.relkind IN ('r', 'm') AND c.relfilenode NOT IN (0, pg_catalog.pg_relation_filenode(c.oid)))""";

    private static final String STILL_NAMED = """
            SELECT 1 FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.oid = ?::regclass AND n.nspname = ? AND c.relname = ?""";

    private final PostgresTypes types = new PostgresTypes();
    private boolean renamed;

    @Override
    public Connection connect(DatabaseLogin login, Duration timeout) throws SQLException {
        var properties = new Properties();
        int seconds = Math.ceilDiv(DatabaseSession.millis(timeout), 1000);
        PGProperty.PG_DBNAME.set(properties, login.database());
        PGProperty.USER.set(properties, login.user());
        PGProperty.PASSWORD.set(properties, login.password());
        PGProperty.APPLICATION_NAME.set(properties, "octa");
        PGProperty.CONNECT_TIMEOUT.set(properties, seconds);
        PGProperty.SOCKET_TIMEOUT.set(properties, seconds);
        PGProperty.SSL_RESPONSE_TIMEOUT.set(properties, DatabaseSession.millis(timeout));
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        // These types, and no others, come in binary from a statement's first run on.
        PGProperty.BINARY_TRANSFER.set(properties, false);
        PGProperty.BINARY_TRANSFER_ENABLE.set(properties, PostgresTypes.binaryOids());
        PGProperty.BINARY_TRANSFER_DISABLE.set(properties, "POINT,BOX");
        PGProperty.PREPARE_THRESHOLD.set(properties, -1);
        PGProperty.PREPARED_STATEMENT_CACHE_QUERIES.set(properties, 0);
        ClientSettings.Tls tls = login.tls();
        PGProperty.SSL_MODE.set(properties, tls.mode().toString());
        PGProperty.SSL_CERT.set(properties, Objects.toString(tls.certificate(), ""));
        PGProperty.SSL_KEY.set(properties, Objects.toString(tls.key(), ""));
        if (tls.caFile() != null) {
            PGProperty.SSL_ROOT_CERT.set(properties, tls.caFile().toString());
        } else if (tls.mode().verifies()) {
            PGProperty.SSL_FACTORY.set(properties, DefaultJavaSSLFactory.class.getName());
        }
        Connection connection =
                Objects.requireNonNull(new Driver().connect("jdbc:postgresql://" + login.server() + "/", properties));
        connection.setAutoCommit(false);
        return connection;
    }

    /** The settings last only for the transaction, so a pooler's next client does not inherit them. */
    @Override
    public void begin(Jdbc sql) throws SQLException {
        renamed = false;
        sql.execute("""
                SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
                SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO, MDY'; SET LOCAL IntervalStyle = 'postgres';
                SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex'; SET LOCAL synchronize_seqscans = off;
                SET LOCAL idle_in_transaction_session_timeout = 0""");
    }

    /** No two servers start in one microsecond. */
    @Override
    public String server(Jdbc sql) throws SQLException {
        return sql.list("SELECT pg_catalog.pg_postmaster_start_time()::text", row -> row.getString(1))
                .getFirst();
    }

    @Override
    public List<Relation> relations(Jdbc sql) throws SQLException {
        return sql.list(RELATIONS, row -> {
            String schema = row.getString(1);
            String name = row.getString(2);
            return new Relation(
                    schema,
                    name,
                    schema.equals("public") ? name : schema + "/" + name,
                    row.getBoolean(3),
                    row.getInt(4));
        });
    }

    @Override
    public boolean hasSchemas() {
        return true;
    }

    @Override
    public TableDefinition define(Jdbc sql, Relation relation) throws SQLException {
        record Attribute(String name, long type, int modifier, int dimensions, boolean notNull) {}
        String table = quote(relation);
        // LOCK TABLE would refuse a materialised view, and a login that may read only some columns.
        sql.execute("SELECT FROM " + table + " LIMIT 0");
        renamed |= !sql.hasRow(STILL_NAMED, table, relation.schema(), relation.name());
        List<DatabaseColumn> columns = new ArrayList<>();
        for (Attribute attribute : sql.list(
                COLUMNS,
                row -> new Attribute(row.getString(1), row.getLong(2), row.getInt(3), row.getInt(4), row.getBoolean(5)),
                table)) {
            PostgresTypes.Mapping mapping = types.of(sql, attribute.type, attribute.modifier, attribute.dimensions);
            columns.add(new DatabaseColumn(
                    attribute.name,
                    quote(attribute.name) + mapping.cast(),
                    mapping.type(),
                    mapping.symbols(),
                    attribute.notNull));
        }
        return sql.list(
                        STORAGE,
                        row -> row.getBoolean(2)
                                ? TableDefinition.ofView(columns)
                                : new TableDefinition(
                                        columns, row.getLong(1), row.getLong(3), TableDefinition.Isolation.SNAPSHOT),
                        table)
                .getFirst();
    }

    @Override
    public boolean settle(Jdbc sql) throws SQLException {
        // A query now fails where a policy would have hidden rows from it.
        sql.execute("SET LOCAL row_security = off");
        return !sql.hasRow(REPLACED) && !renamed;
    }

    @Override
    public boolean needsSavepoints() {
        return true;
    }

    @Override
    public String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** IS NULL also holds for a record whose fields are all null. */
    @Override
    public String isNull(DatabaseColumn column) {
        return "pg_catalog.num_nulls(" + quote(column.name()) + ") = 1";
    }

    @Override
    public int fetchRows() {
        return 10_000;
    }

    @Override
    public TableFailure explain(SQLException failure) {
        ServerErrorMessage said = failure instanceof PSQLException own ? own.getServerErrorMessage() : null;
        if (said != null && "check_enable_rls".equals(said.getRoutine())) {
            return new TableFailure(
                    "row-security",
                    "row-level security may hide rows from this login; use one with BYPASSRLS, or the table's owner");
        }
        return new TableFailure(
                "42501".equals(failure.getSQLState()) ? TableFailure.DENIED : TableFailure.OTHER,
                String.valueOf(said == null ? failure.getMessage() : said.getMessage()));
    }
}
