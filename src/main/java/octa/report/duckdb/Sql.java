package octa.report.duckdb;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import octa.drift.explain.CommonTypes;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Types;

/** Names, values and types as DuckDB spells them. Users' text reaches a query only through here. */
final class Sql {
    static final String TEXT = "VARCHAR";

    private Sql() {}

    static String name(String name) {
        return '"' + name.replace("\"", "\"\"").replace('\0', '\uFFFD') + '"';
    }

    /** The quoted names of some columns. DuckDB allows no empty name, and none that repeats in any case. */
    static List<String> names(List<String> names) {
        Set<String> given = names.stream().map(Sql::lower).collect(Collectors.toSet());
        Set<String> taken = new HashSet<>();
        List<String> quoted = new ArrayList<>();
        for (String own : names) {
            String stem = own.isEmpty() ? "column_" + (quoted.size() + 1) : own;
            String name = stem;
            for (int n = 2; (!name.equals(own) && given.contains(lower(name))) || !taken.add(lower(name)); n++) {
                name = stem + "_" + n;
            }
            quoted.add(name(name));
        }
        return quoted;
    }

    /** Control characters are spelled out, so that the query can be shown and pasted. */
    static String text(String text) {
        var sql = new StringBuilder("'");
        text.codePoints().forEach(c -> {
            if (Character.isISOControl(c)) {
                sql.append("' || chr(").append(c).append(") || '");
            } else {
                sql.append(c == '\'' ? "''" : Character.toString(c));
            }
        });
        boolean oneControl = text.length() == 1 && Character.isISOControl(text.charAt(0));
        return oneControl
                ? "chr(" + (int) text.charAt(0) + ")"
                : sql.append('\'').toString();
    }

    /** DuckDB takes every path for a pattern, so the wildcards in a name are put in brackets. */
    static String path(String path) {
        return text(path.replaceAll("[*?\\[]", "[$0]"));
    }

    /** A partition's value, as text that DuckDB casts to the column's type. */
    static String literal(Value value) {
        return switch (value) {
            case Value.Null _ -> "NULL";
            case Value.Written written -> text(written.text());
            case Value.Bool bool -> text(Boolean.toString(bool.value()));
            case Value.Int number -> text(Long.toString(number.value()));
            case Value.Decimal number -> text(number.value().toPlainString());
            case Value.Real number -> text(Double.toString(number.value()));
            case Value.Date date -> text(LocalDate.ofEpochDay(date.epochDay()).toString());
            case Value.Time time -> text(LocalTime.ofNanoOfDay(time.nanoOfDay()).toString());
            case Value.Timestamp time ->
                text(Instant.ofEpochSecond(time.epochSecond(), time.nano()).toString());
            case Value.Bytes bytes -> text(HexFormat.of().withPrefix("\\x").formatHex(bytes.bytes()));
            default -> text(value.toString());
        };
    }

    static String cast(String value, String type) {
        return "CAST(" + value + " AS " + type + ")";
    }

    static String type(DataType type) {
        return switch (Types.decoded(type)) {
            case Simple simple -> simple(simple);
            case DataType.Decimal decimal -> decimal(decimal);
            case DataType.Time _ -> "TIME";
            case DataType.Duration _ -> "INTERVAL";
            case DataType.Timestamp time ->
                time.zone() != null
                        ? "TIMESTAMPTZ"
                        : time.unit() == DataType.Unit.NANOSECOND ? "TIMESTAMP_NS" : "TIMESTAMP";
            case DataType.FixedSizeBinary _ -> "BLOB";
            case DataType.ListOf list -> type(list.element()) + "[]";
            case DataType.FixedSizeList list -> type(list.element()) + "[]";
            case DataType.MapOf map -> "MAP(" + type(map.key()) + ", " + type(map.value()) + ")";
            case DataType.Struct struct when !struct.fields().isEmpty() -> fields("STRUCT", struct.fields());
            case DataType.Union union when !union.members().isEmpty() -> fields("UNION", union.members());
            default -> TEXT;
        };
    }

    private static String fields(String kind, List<Column> fields) {
        List<String> names = names(fields.stream().map(Column::name).toList());
        var sql = new StringJoiner(", ", kind + "(", ")");
        for (int i = 0; i < fields.size(); i++) {
            sql.add(names.get(i) + " " + type(fields.get(i).type()));
        }
        return sql.toString();
    }

    private static String decimal(DataType.Decimal decimal) {
        int scale = Math.max(decimal.scale(), 0);
        int digits = Math.max(decimal.precision() - decimal.scale(), 0) + scale;
        return digits > CommonTypes.MAX_DECIMAL_DIGITS ? TEXT : "DECIMAL(" + digits + ", " + scale + ")";
    }

    private static String simple(Simple type) {
        return switch (type) {
            case BOOLEAN -> "BOOLEAN";
            case INT8 -> "TINYINT";
            case INT16 -> "SMALLINT";
            case INT32 -> "INTEGER";
            case INT64 -> "BIGINT";
            case UINT8 -> "UTINYINT";
            case UINT16 -> "USMALLINT";
            case UINT32 -> "UINTEGER";
            case UINT64 -> "UBIGINT";
            case FLOAT16, FLOAT32 -> "FLOAT";
            case FLOAT64 -> "DOUBLE";
            case DATE32, DATE64 -> "DATE";
            case NULL, UTF8, LARGE_UTF8, UTF8_VIEW -> TEXT;
            case BINARY, LARGE_BINARY, BINARY_VIEW -> "BLOB";
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME, INTERVAL_MONTH_DAY_NANO -> "INTERVAL";
        };
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
