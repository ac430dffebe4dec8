package octa.format.sqlite;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import octa.storage.io.TempFiles;
import octa.storage.model.StorageException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/** A read-only connection to a database. */
final class Database {
    private static final String TABLES =
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY rowid";

    /** With generated columns, and without the hidden ones of a virtual table, as {@code SELECT *} has them. */
    private static final String COLUMNS = "SELECT name, type FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid";

    private final Connection connection;

    @FunctionalInterface
    interface Work<T> {
        T apply(Database database) throws SQLException, IOException;
    }

    @FunctionalInterface
    interface Step {
        void run() throws SQLException, IOException;
    }

    /** A column as {@code CREATE TABLE} gave it. */
    record Declared(String name, String type) {
        boolean isDeclared(String word) {
            return type.toUpperCase(Locale.ROOT).contains(word);
        }

        /** SQLite's rules, in their order. A NUMERIC column, such as DECIMAL or DATE, can hold fractions, like a REAL one. */
        DataType affinity() {
            if (isDeclared("INT")) {
                return Simple.INT64;
            }
            if (isDeclared("CHAR") || isDeclared("CLOB") || isDeclared("TEXT")) {
                return Simple.UTF8;
            }
            return type.isEmpty() || isDeclared("BLOB") ? Simple.BINARY : Simple.FLOAT64;
        }
    }

    private Database(Connection connection) {
        this.connection = connection;
    }

    /** SQLite then takes no lock, and creates no {@code -wal} or {@code -shm}. */
    static <T> T inUnchangingFile(Path file, Work<T> work) throws IOException {
        return inUnchangingFile(file, () -> {}, work);
    }

    /** {@code onceOpen} runs when SQLite holds the file open, and has read only its header and its length. */
    static <T> T inUnchangingFile(Path file, Step onceOpen, Work<T> work) throws IOException {
        return open(file, "?immutable=1", onceOpen, work);
    }

    /** SQLite may create files beside this one, to read its log. */
    static <T> T inOwnFile(Path file, Work<T> work) throws IOException {
        return open(file, "", () -> {}, work);
    }

    /** For work inside a callback that cannot throw SQLite's exceptions. */
    static void translating(Step step) throws IOException {
        try {
            step.run();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** In the order in which they were created. */
    List<String> tables() throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet rows = query(TABLES)) {
            while (rows.next()) {
                names.add(rows.getString(1));
            }
        }
        return names;
    }

    Schema schema(String table) throws SQLException, FormatException {
        var limits = new Limits();
        var columns = new ArrayList<Column>();
        for (Declared column : declared(table)) {
            columns.add(limits.column(limits.name(column.name), column.affinity()));
        }
        return new Schema(columns);
    }

    List<Declared> declared(String table) throws SQLException, FormatException {
        var columns = new ArrayList<Declared>();
        try (PreparedStatement statement = connection.prepareStatement(COLUMNS)) {
            statement.setString(1, table);
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    columns.add(new Declared(rows.getString(1), rows.getString(2)));
                }
            }
        }
        if (columns.isEmpty()) {
            throw Refusals.corrupt("the database lists a table that it does not define");
        }
        return columns;
    }

    ResultSet query(String sql) throws SQLException {
        Statement statement = connection.createStatement();
        statement.closeOnCompletion();
        return statement.executeQuery(sql);
    }

    private static <T> T open(Path file, String parameters, Step onceOpen, Work<T> work) throws IOException {
        var config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setOpenMode(SQLiteOpenMode.OPEN_URI);
        String url = "jdbc:sqlite:file://" + file.toUri().getRawPath() + parameters;
        try (Connection connection = config.createConnection(url);
                Statement statement = connection.createStatement()) {
            onceOpen.run();
            statement.execute("PRAGMA trusted_schema = OFF");
            statement.execute("PRAGMA cell_size_check = ON");
            return work.apply(new Database(connection));
        } catch (SQLException e) {
            throw failure(e);
        } catch (UnsatisfiedLinkError e) {
            // The driver reports a failure to load only the first time.
            throw TempFiles.noNativeLibrary(TempFiles.folder(), e);
        }
    }

    private static IOException failure(SQLException e) {
        if (!(e instanceof SQLiteException sqlite)) {
            throw TempFiles.noNativeLibrary(TempFiles.folder(), e);
        }
        // The driver ends its own wording with SQLite's, in brackets.
        String message = String.valueOf(e.getMessage());
        String detail = "SQLite says " + Refusals.quoted(message.replaceFirst("(?s)^[^(]*\\((.*)\\)$", "$1"));
        return switch (SQLiteErrorCode.getErrorCode(sqlite.getResultCode().code & 0xFF)) {
            case SQLITE_CANTOPEN, SQLITE_IOERR, SQLITE_PERM, SQLITE_FULL ->
                new StorageException(StorageException.Code.IO_ERROR, detail, e);
            case SQLITE_NOMEM, SQLITE_TOOBIG -> Refusals.tooLarge(detail);
            case SQLITE_ERROR -> Refusals.unsupported(detail);
            default -> Refusals.corrupt(detail);
        };
    }
}
