package octa.database;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import octa.config.Settings;
import octa.database.login.DatabaseLocation;
import octa.database.login.DatabaseLogin;
import octa.error.OctaException;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.model.CanonicalLocation;
import org.jspecify.annotations.Nullable;

/**
 * One side's connection, and the one read-only transaction in which all of its tables are read, one at a time. A lost
 * connection ends the call, because no other could see the same snapshot.
 */
public final class DatabaseSession implements AutoCloseable {
    @FunctionalInterface
    interface Work<T> {
        T run(Jdbc sql) throws SQLException, IOException;
    }

    private static final int SNAPSHOT_TRIES = 3;

    private final DatabaseLocation location;
    private final SqlDialect dialect;
    private final Jdbc sql;
    private final String endpoint;
    private final CanonicalLocation place;
    private final Duration silence;
    private final Run run;
    private final ReentrantLock inUse = new ReentrantLock();
    private List<Relation> relations;
    private volatile @Nullable OctaException ended;

    private DatabaseSession(
            DatabaseLocation location, DatabaseLogin login, SqlDialect dialect, Jdbc sql, Duration silence, Run run)
            throws SQLException {
        this.location = location;
        this.dialect = dialect;
        this.sql = sql;
        this.silence = silence;
        this.run = run;
        this.endpoint = location.given().scheme() + "://" + login.server();
        sql.connection().setNetworkTimeout(Runnable::run, millis(silence));
        dialect.begin(sql);
        this.place = new CanonicalLocation(dialect.server(sql), login.database());
        this.relations = dialect.relations(sql);
        // Listing the other side may take long, and an open snapshot keeps the server from cleaning up.
        sql.connection().rollback();
    }

    static DatabaseSession open(
            DatabaseLocation location, DatabaseLogin login, SqlDialect dialect, Settings.Network network, Run run) {
        Connection connection;
        try {
            connection = dialect.connect(login, network.timeout());
        } catch (SQLException e) {
            run.checkCancelled();
            throw new OctaException(location + ": " + refusal(e, login, dialect), e);
        }
        try {
            // A server may work for long before it has a row to send.
            return new DatabaseSession(
                    location,
                    login,
                    dialect,
                    new Jdbc(connection),
                    network.timeout().plus(network.patience()),
                    run);
        } catch (SQLException e) {
            abort(connection);
            run.checkCancelled();
            throw new OctaException(location + ": " + dialect.explain(e).reason(), e);
        }
    }

    private static String refusal(SQLException failure, DatabaseLogin login, SqlDialect dialect) {
        String reason = dialect.explain(failure).reason();
        Throwable root = Throwables.getRootCause(failure);
        if (Throwables.getCausalChain(failure).stream().anyMatch(CertificateException.class::isInstance)) {
            return "the server's certificate is not trusted; name its authority with ca_file in a saved connection";
        }
        if (root instanceof UnknownHostException) {
            return "no host is named " + login.server().getHost();
        }
        if (root instanceof SocketTimeoutException) {
            return login.server() + " did not answer in time (octa.network.timeout)";
        }
        if (root instanceof java.net.ConnectException) {
            return "cannot connect to " + login.server() + ": " + root.getMessage();
        }
        // 28 is a refused login, and 08004 is the PostgreSQL driver's own word that it has no password to send.
        String state = String.valueOf(failure.getSQLState());
        if (state.equals("08004")
                && reason.contains("password")
                && login.password().isEmpty()) {
            return "the server asks " + login.user() + " for a password; " + login.noPassword();
        }
        return state.startsWith("28")
                ? "the login was refused: " + reason + (login.password().isEmpty() ? "; " + login.noPassword() : "")
                : reason;
    }

    public static int millis(Duration time) {
        return Math.clamp(time.toMillis(), 1, Integer.MAX_VALUE);
    }

    public DatabaseLocation location() {
        return location;
    }

    /** The server that was reached, for a verdict's scope. */
    public String endpoint() {
        return endpoint;
    }

    /** What the location names, as it was when the session began or when the snapshot was taken. */
    public Catalog catalog() {
        return new Catalog(location, dialect.hasSchemas(), relations);
    }

    /** Takes the snapshot, and locks the definitions of the tables that {@code choice} picks from it. Call it once. */
    public List<DatabaseTable> snapshot(Function<Catalog, List<Relation>> choice) {
        try {
            for (int tries = 0; tries < SNAPSHOT_TRIES; tries++) {
                dialect.begin(sql);
                relations = dialect.relations(sql);
                List<DatabaseTable> tables = new ArrayList<>();
                for (Relation relation : choice.apply(catalog())) {
                    tables.add(define(relation));
                }
                if (dialect.settle(sql)) {
                    return tables;
                }
                sql.connection().rollback();
            }
        } catch (SQLException | IOException e) {
            throw lost(e);
        }
        throw new OctaException(
                location + ": a table was emptied or replaced each time that octa took its snapshot; try again later");
    }

    private DatabaseTable define(Relation relation) throws IOException {
        run.checkCancelled();
        try {
            return new DatabaseTable(this, relation, attempt(_ -> dialect.define(sql, relation)), null);
        } catch (TableFailure e) {
            return new DatabaseTable(this, relation, null, e);
        }
    }

    SqlDialect dialect() {
        return dialect;
    }

    CanonicalLocation place() {
        return place;
    }

    /** Runs statements about one table, when no other thread does. What the server refuses is a {@link TableFailure}. */
    <T> T attempt(Work<T> work) throws IOException {
        try {
            inUse.lockInterruptibly();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
        try {
            Savepoint before = dialect.needsSavepoints() ? sql.connection().setSavepoint() : null;
            try {
                return work.run(sql);
            } catch (SQLException e) {
                if (isLost(e)) {
                    throw e;
                }
                if (before != null) {
                    sql.connection().rollback(before);
                }
                throw dialect.explain(e);
            } finally {
                if (before != null && !sql.connection().isClosed()) {
                    sql.connection().releaseSavepoint(before);
                }
            }
        } catch (SQLException e) {
            throw lost(e);
        } finally {
            inUse.unlock();
        }
    }

    /** 08 is a broken connection. With 40, the server has rolled the transaction back, and the snapshot is gone. */
    private boolean isLost(SQLException failure) throws SQLException {
        if (String.valueOf(failure.getSQLState()).matches("(08|40|57P).*")) {
            abort(sql.connection());
        }
        return sql.connection().isClosed();
    }

    private OctaException lost(Exception failure) {
        run.checkCancelled();
        Throwable root = Throwables.getRootCause(failure);
        String reason = root instanceof SocketTimeoutException
                ? "the server was silent for " + silence.toSeconds()
                        + " s; if a query or a lock needs longer, raise octa.network.patience"
                : root instanceof SQLException refused
                        ? dialect.explain(refused).reason()
                        : "the server or the network closed it";
        return end(new OctaException(location + ": the connection was lost before all was read: " + reason, failure));
    }

    /** Drops the connection. Returns the first reason for that, which every later use then gives. */
    synchronized OctaException end(OctaException reason) {
        OctaException first = Objects.requireNonNullElse(ended, reason);
        ended = first;
        abort(sql.connection());
        return first;
    }

    private static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException _) {
            // It is closed already.
        }
    }

    /** A thread that still reads has been given up, and must not be waited for. */
    @Override
    public void close() {
        if (!inUse.tryLock()) {
            abort(sql.connection());
            return;
        }
        try (Connection connection = sql.connection()) {
            connection.rollback();
        } catch (SQLException _) {
            // Nothing was written, and all that was read has been judged.
        } finally {
            inUse.unlock();
        }
    }
}
