package octa.database.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.database.CellDecoder;
import octa.database.CellDecoder.Boxed;
import octa.database.CellDecoder.Whole;
import octa.database.ColumnType;
import octa.database.DatabaseColumn;
import octa.format.Value;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/**
 * What each of MySQL's types is to octa. Exact numbers and times are asked for as the server's text, since the driver's own
 * getters lose zero dates and go by the JVM's zone.
 */
final class MySqlTypes {
    private static final Pattern SIZES = Pattern.compile("\\((\\d+)(?:,(\\d+))?\\)");
    private static final Pattern SYMBOL = Pattern.compile("'((?:[^']|'')*+)'");
    private static final List<Simple> SIGNED = List.of(Simple.INT8, Simple.INT16, Simple.INT32, Simple.INT64);
    private static final List<Simple> UNSIGNED = List.of(Simple.UINT8, Simple.UINT16, Simple.UINT32, Simple.UINT64);
    private static final long MICROS = 1_000_000;
    private static final int DATE_LENGTH = "2026-10-14".length();

    private MySqlTypes() {}

    /** {@code type} is the bare name, as {@code int}, and {@code declared} the whole, as {@code int(10) unsigned}. */
    static DatabaseColumn column(String name, String quoted, String type, String declared, boolean notNull) {
        Matcher sizes = SIZES.matcher(declared);
        boolean sized = !type.matches("enum|set") && sizes.find();
        int size = sized ? Integer.parseInt(sizes.group(1)) : 0;
        int scale = sized && sizes.group(2) != null ? Integer.parseInt(sizes.group(2)) : 0;
        ColumnType string = string(type, size);
        if (string != null) {
            Set<String> symbols = new LinkedHashSet<>();
            if (type.equals("enum")) {
                SYMBOL.matcher(declared)
                        .results()
                        .forEach(symbol ->
                                symbols.add(symbol.group(1).replace("''", "'").replace("\\\\", "\\")));
            }
            // A cast could turn a value that is longer than max_allowed_packet into null. The driver gives no bytes of
            // JSON.
            return new DatabaseColumn(
                    name, string.json() ? "CONVERT(" + quoted + " USING utf8mb4)" : quoted, string, symbols, notNull);
        }
        if (type.equals("float") || type.equals("double")) {
            // The server's text for these drops digits, and the driver would widen a FLOAT by way of its own text.
            boolean single = type.equals("float");
            var decoder = new CellDecoder.DriverDouble(single ? Float.SIZE : Double.SIZE);
            return new DatabaseColumn(
                    name,
                    quoted + " * 1e0",
                    ColumnType.of(single ? Simple.FLOAT32 : Simple.FLOAT64, decoder)
                            .asComparable(),
                    Set.of(),
                    notNull);
        }
        String value = type.equals("bit") ? "lpad(bin(" + quoted + " + 0), " + size + ", '0')" : quoted;
        String select = "CAST(" + value + (type.equals("vector") ? " AS BINARY)" : " AS CHAR)");
        return new DatabaseColumn(
                name,
                select,
                spelled(type, declared.contains("unsigned") ? UNSIGNED : SIGNED, size, scale),
                Set.of(),
                notNull);
    }

    /** Null unless the server sends the type as a string of its own accord. */
    private static @Nullable ColumnType string(String type, int size) {
        return switch (type) {
            case "char" -> ColumnType.padded(size);
            case "varchar", "tinytext", "text", "mediumtext", "longtext" -> ColumnType.TEXT.asComparable();
            case "enum", "set" -> ColumnType.TEXT;
            case "json" -> ColumnType.JSON;
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> ColumnType.BINARY;
            case "geometry",
                    "point",
                    "linestring",
                    "polygon",
                    "multipoint",
                    "multilinestring",
                    "multipolygon",
                    "geometrycollection",
                    "geomcollection" -> ColumnType.BINARY;
            default -> null;
        };
    }

    private static ColumnType spelled(String type, List<Simple> integers, int size, int scale) {
        return switch (type) {
            // BOOLEAN is tinyint(1), which holds any small number. As a literal, its 1 equals both 1 and true.
            case "tinyint" ->
                size == 1
                        ? ColumnType.of(
                                        integers.get(0),
                                        new Boxed(cell -> new Value.Written(text(cell), Value.Origin.LITERAL)))
                                .asComparable()
                                .orExportedAs(Simple.BOOLEAN)
                        : number(integers.get(0), 0);
            case "smallint" -> number(integers.get(1), 0);
            case "mediumint", "int" -> number(integers.get(2), 0);
            case "bigint" -> number(integers.get(3), 0);
            case "decimal" -> number(ColumnType.decimal(size, scale), scale);
            case "year" -> ColumnType.of(Simple.INT16, number(Simple.INT16, 0).decoder());
            case "bit" ->
                size == 1
                        ? ColumnType.of(Simple.BOOLEAN, new Whole(Simple.BOOLEAN, cell -> cell[0] - '0'))
                        : ColumnType.TEXT;
            case "date" -> moment(Simple.DATE32, MySqlTypes::epochDay);
            case "datetime" -> moment(ColumnType.LOCAL_TIMESTAMP, MySqlTypes::epochMicros);
            case "timestamp" -> moment(ColumnType.INSTANT, MySqlTypes::epochMicros);
            case "time" -> moment(ColumnType.TIME, cell -> cell[0] == '-' ? -micros(cell, 1) : micros(cell, 0));
            case "uuid" ->
                ColumnType.uuid(new Boxed(cell ->
                        new Value.Bytes(HexFormat.of().parseHex(text(cell).replace("-", "")))));
            case "vector" -> ColumnType.BINARY;
            default -> ColumnType.TEXT;
        };
    }

    private static ColumnType number(DataType type, int scale) {
        return ColumnType.of(
                        type,
                        new Whole(
                                type,
                                cell -> unscaled(cell, scale),
                                cell -> new Value.Decimal(new BigDecimal(text(cell)))))
                .asComparable();
    }

    /** A date that no calendar has, such as 0000-00-00, stays text, and so equals neither a null nor any real date. */
    private static ColumnType moment(DataType type, ToLongFunction<byte[]> read) {
        return ColumnType.of(
                        type,
                        new Whole(type, read, cell -> new Value.Text(text(cell).replaceFirst("\\.0+$", ""))))
                .asComparable();
    }

    private static long unscaled(byte[] cell, int scale) {
        boolean negative = cell[0] == '-';
        int point = scale == 0 ? -1 : cell.length - scale - 1;
        if (cell.length > ColumnType.LONG_DIGITS || (scale > 0 && (point < 0 || cell[point] != '.'))) {
            return Whole.UNFIT;
        }
        long number = 0;
        for (int at = negative ? 1 : 0; at < cell.length; at++) {
            if (at != point) {
                if (cell[at] < '0' || cell[at] > '9') {
                    return Whole.UNFIT;
                }
                number = number * 10 + cell[at] - '0';
            }
        }
        return negative ? -number : number;
    }

    private static long epochDay(byte[] cell) {
        int year = digits(cell, 0, 4);
        int month = digits(cell, 5, 7);
        int day = digits(cell, 8, DATE_LENGTH);
        return month == 0 || day == 0 || day > Month.of(month).length(Year.isLeap(year))
                ? Whole.UNFIT
                : LocalDate.of(year, month, day).toEpochDay();
    }

    private static long epochMicros(byte[] cell) {
        long day = epochDay(cell);
        return day == Whole.UNFIT ? day : day * 86_400 * MICROS + micros(cell, DATE_LENGTH + 1);
    }

    /** From {@code hh:mm:ss.ffffff}, with two or three digits of hours and up to six of a fraction. */
    private static long micros(byte[] cell, int from) {
        int colon = cell[from + 2] == ':' ? from + 2 : from + 3;
        long micros = (digits(cell, from, colon) * 60L + digits(cell, colon + 1, colon + 3)) * 60
                + digits(cell, colon + 4, colon + 6);
        for (int at = colon + 7; at < colon + 13; at++) {
            micros = micros * 10 + (at < cell.length ? cell[at] - '0' : 0);
        }
        return micros;
    }

    private static int digits(byte[] cell, int from, int to) {
        int number = 0;
        for (int at = from; at < to; at++) {
            number = number * 10 + cell[at] - '0';
        }
        return number;
    }

    private static String text(byte[] cell) {
        return new String(cell, ISO_8859_1);
    }
}
