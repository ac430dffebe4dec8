package octa.format.sqlite;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Optional;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/** Asks SQLite for the columns of a database's first table. No table's name is ever put into a statement. */
final class FirstTable {
    private static final String NAME =
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY rowid LIMIT 1";

    /** With generated columns, and without the hidden ones of a virtual table, as {@code SELECT *} has them. */
    private static final String COLUMNS = "SELECT name, type FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid";

    private FirstTable() {}

    /** SQLite then takes no lock, and creates no {@code -wal} or {@code -shm}. */
    static Optional<Schema> inUnchangingFile(Path database) throws IOException {
        return read(database, "?immutable=1");
    }

    /** SQLite may create files beside this one, to read its log. */
    static Optional<Schema> inOwnFile(Path database) throws IOException {
        return read(database, "");
    }

    private static Optional<Schema> read(Path database, String parameters) throws IOException {
        var config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setOpenMode(SQLiteOpenMode.OPEN_URI);
        String url = "jdbc:sqlite:file://" + database.toUri().getRawPath() + parameters;
        try (Connection connection = config.createConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA trusted_schema = OFF");
            statement.execute("PRAGMA cell_size_check = ON");
            try (ResultSet name = statement.executeQuery(NAME)) {
                return name.next() ? Optional.of(columns(connection, name.getString(1))) : Optional.empty();
            }
        } catch (SQLException e) {
            throw failure(e);
        } catch (UnsatisfiedLinkError e) {
            // The driver reports a failure to load only the first time.
            throw noLibrary(e);
        }
    }

    private static Schema columns(Connection connection, @Nullable String table) throws SQLException, FormatException {
        var limits = new Limits();
        var columns = new ArrayList<Column>();
        try (PreparedStatement statement = connection.prepareStatement(COLUMNS)) {
            statement.setString(1, table);
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    columns.add(limits.column(limits.name(rows.getString(1)), affinity(rows.getString(2))));
                }
            }
        }
        if (columns.isEmpty()) {
            throw Refusals.corrupt("the database lists a table that it does not define");
        }
        return new Schema(columns);
    }

    /** SQLite's rules, in their order. A NUMERIC column, such as DECIMAL or DATE, can hold fractions, like a REAL one. */
    private static DataType affinity(String declared) {
        String type = declared.toUpperCase(Locale.ROOT);
        if (type.contains("INT")) {
            return Simple.INT64;
        }
        if (type.contains("CHAR") || type.contains("CLOB") || type.contains("TEXT")) {
            return Simple.UTF8;
        }
        return type.isEmpty() || type.contains("BLOB") ? Simple.BINARY : Simple.FLOAT64;
    }

    private static FormatException noLibrary(Throwable e) {
        return new FormatException(
                FormatException.Code.UNSUPPORTED,
                "SQLite's native library could not be loaded: java.io.tmpdir must be a folder that allows running programs",
                e);
    }

    private static IOException failure(SQLException e) {
        if (!(e instanceof SQLiteException sqlite)) {
            return noLibrary(e);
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
