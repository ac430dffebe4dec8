package octa.format.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import octa.format.BatchConsumer;
import octa.format.FormatException;
import octa.format.RowConsumer;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import octa.schema.Schema;

/** Reads the values of a table. SQLite keeps a type with each value, and a declared type is only a hint. */
final class TableRows {
    /** SQLite has no type for dates and times, so text of this shape may stand for one. */
    private static final Pattern TEMPORAL = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d|\\d\\d:\\d\\d).{0,30}");

    private final Database database;
    private final String table;

    TableRows(Database database, String table) {
        this.database = database;
        this.table = table;
    }

    /** The columns with the types of the values that they hold, where the declared type leaves that open. */
    Schema schema() throws SQLException, FormatException {
        List<Column> columns = new ArrayList<>();
        for (Database.Declared column : database.declared(table)) {
            DataType affinity = column.affinity();
            boolean open = affinity == Simple.BINARY || affinity == Simple.FLOAT64;
            columns.add(new Column(column.name(), open ? typeOfValues(column) : affinity));
        }
        return new Schema(columns);
    }

    void read(Schema schema, RowEmitter rows) throws SQLException, IOException {
        var cells = new Value[schema.columns().size()];
        try (ResultSet row = database.query("SELECT * FROM " + Database.quoted(table))) {
            while (row.next()) {
                for (int i = 0; i < cells.length; i++) {
                    cells[i] = value(row, i + 1, schema.columns().get(i).type());
                }
                rows.emit(cells);
            }
        }
    }

    /** Equal for tables of one name with the same columns and rows, in any order. */
    String digest(Run run) throws SQLException, IOException {
        Schema schema = database.schema(table);
        BigInteger[] sum = {BigInteger.ZERO};
        RowConsumer add = (_, cells) -> {
            var hash = Hashing.xxh3_128().hashStream();
            for (Value cell : cells) {
                hash.putString(cell.toString());
                hash.putString(cell.getClass().getName());
            }
            sum[0] = sum[0].add(new BigInteger(1, hash.get().toByteArray()));
        };
        RowEmitter.guard(BatchConsumer.byRow(add), run, rows -> Database.translating(() -> read(schema, rows)));
        return table + schema + sum[0];
    }

    private DataType typeOfValues(Database.Declared column) throws SQLException {
        String sql =
                "SELECT max(typeof(c) = 'text'), max(typeof(c) = 'real'), max(typeof(c) = 'integer'), max(c NOT IN (0, 1))"
                        + " FROM (SELECT " + Database.quoted(column.name()) + " AS c FROM " + Database.quoted(table)
                        + ")";
        try (ResultSet found = database.query(sql)) {
            found.next();
            boolean text = found.getBoolean(1);
            if (column.isDeclared("BOOL") && !found.getBoolean(4)) {
                return Simple.BOOLEAN;
            }
            if (text && (column.isDeclared("DATE") || column.isDeclared("TIMESTAMP"))) {
                return new DataType.Timestamp(Unit.NANOSECOND, null);
            }
            if (found.getBoolean(2) || found.getBoolean(3)) {
                return found.getBoolean(2) ? Simple.FLOAT64 : Simple.INT64;
            }
            return text ? Simple.UTF8 : Simple.BINARY;
        }
    }

    private static Value value(ResultSet row, int column, DataType type) throws SQLException, FormatException {
        return switch (row.getObject(column)) {
            case null -> Value.NULL;
            case Double real -> new Value.Real(real, Double.SIZE);
            case Number whole ->
                type == Simple.BOOLEAN ? new Value.Bool(whole.intValue() == 1) : new Value.Int(whole.longValue());
            case byte[] blob -> new Value.Bytes(blob);
            case Object string -> {
                String text = string.toString();
                // The driver puts this character in place of bytes that do not decode.
                if (text.contains("\uFFFD") && !Arrays.equals(text.getBytes(UTF_8), row.getBytes(column))) {
                    throw Refusals.corrupt("a value holds bytes that are not valid text");
                }
                yield TEMPORAL.matcher(text).matches() ? new Value.Written(text, Origin.STRING) : new Value.Text(text);
            }
        };
    }
}
