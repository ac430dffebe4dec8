package octa.report.duckdb;

import octa.format.Notation;
import octa.format.Notation.DateFormat;
import octa.schema.DataType;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** Turns a text cell into a typed value. Text that does not fit fails the query; it never becomes null. */
final class TextCasts {
    private static final String CLOCK = "\\d+:\\d\\d(:\\d\\d([.,]\\d+)?)?";
    private static final String MONTHS = "(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";

    private TextCasts() {}

    /** {@code dates} is the column's one date format, if it has any. */
    static String of(String cell, Notation notation, @Nullable DateFormat dates, DataType target) {
        String type = Sql.type(target);
        if (type.equals(Sql.TEXT)) {
            return cell;
        }
        if (type.equals("BLOB")) {
            return "encode(" + cell + ")";
        }
        if (Types.decoded(target) instanceof DataType.Time) {
            return "(TIME '00:00:00' + " + clock(cell) + ")";
        }
        if (dates != null && type.equals("DATE")) {
            return dates == DateFormat.YEAR_FIRST_DASHES
                    ? isoOr(cell, type, Sql.cast(midnight(cell, dates), type))
                    : Sql.cast(midnight(cell, dates), type);
        }
        if (dates != null && Types.decoded(target) instanceof DataType.Timestamp stamp) {
            String local = midnight(cell, dates) + " + coalesce(" + clock(cell) + ", INTERVAL 0 SECOND)";
            String parsed = Sql.cast(stamp.zone() == null ? local : zoned(local, cell), type);
            return dates == DateFormat.YEAR_FIRST_DASHES ? isoOr(cell, type, parsed) : parsed;
        }
        return Sql.cast(number(cell, notation), type);
    }

    /** A sheet keeps a date or a time as a number of days, unless it was typed in as text. */
    static String ofSheet(String cell, Notation notation, @Nullable DateFormat dates, DataType target) {
        String days = "TRY_CAST(" + cell + " AS DOUBLE)";
        String length = "to_milliseconds(round(" + days + " * 86400000))";
        String type = Sql.type(target);
        String serial = switch (type) {
            case "DATE", "TIMESTAMP", "TIMESTAMP_NS" -> "TIMESTAMP '1899-12-30' + " + length;
            case "TIME" -> "TIME '00:00:00' + " + length;
            case "INTERVAL" -> length;
            default -> null;
        };
        String text = of(cell, notation, dates, target);
        return serial == null ? text : "coalesce(" + Sql.cast(serial, type) + ", " + text + ")";
    }

    private static String number(String cell, Notation notation) {
        String digits = notation.grouped()
                ? "regexp_replace(" + cell + ", '[" + (notation.decimalComma() ? "." : ",") + "''’\\p{Zs}]', '', 'g')"
                : cell;
        return notation.decimalComma() ? "replace(" + digits + ", ',', '.')" : digits;
    }

    /** DuckDB's own cast is faster and keeps nanoseconds, but refuses AM and PM, and a zone without seconds. */
    private static String isoOr(String cell, String type, String parsed) {
        return "coalesce(TRY_CAST(" + cell + " AS " + type + "), " + parsed + ")";
    }

    private static String midnight(String cell, DateFormat format) {
        String numbers = "regexp_replace(" + cell + ", '^\\D*(\\d+)\\D+(\\d+)\\D+(\\d+).*', '\\1-\\2-\\3')";
        return switch (format) {
            case DAY_FIRST, DAY_FIRST_DOTS -> "strptime(" + numbers + ", ['%d-%m-%y', '%d-%m-%Y'])";
            case MONTH_FIRST -> "strptime(" + numbers + ", ['%m-%d-%y', '%m-%d-%Y'])";
            case YEAR_FIRST_DASHES, YEAR_FIRST_SLASHES, YEAR_FIRST_DOTS, YEAR_FIRST_KANJI ->
                "strptime(" + numbers + ", '%Y-%m-%d')";
            case MONTH_NAME ->
                "strptime(regexp_extract(" + cell + ", '" + MONTHS + "') || regexp_replace(regexp_replace(" + cell
                        + ", '\\d?\\d:\\d\\d[\\d:.]*', ''), '^\\D*(\\d+)\\D+(\\d+).*', ' \\1 \\2'),"
                        + " ['%b %d %y', '%b %d %Y', '%b %Y %d'])";
        };
    }

    /** The time since midnight. A cast to TIME would silently drop a PM. */
    private static String clock(String cell) {
        String time = "replace(nullif(regexp_extract(" + cell + ", '" + CLOCK + "'), ''), ',', '.')";
        return "(" + Sql.cast(time, "INTERVAL") + " + to_hours(CASE WHEN regexp_matches(" + cell
                + ", '(?i)(^|[^\\d:])12:[\\d:.,]+\\s*am') THEN -12 WHEN regexp_matches(" + cell
                + ", '(?i)(^|[^\\d:])(0?\\d|1[01]):[\\d:.,]+\\s*pm') THEN 12 ELSE 0 END))";
    }

    private static String zoned(String local, String cell) {
        return Sql.cast(local, Sql.TEXT) + " || coalesce(nullif(regexp_extract(" + cell
                + ", ':\\d\\d[\\d.,]*[\\sA-Za-z]*([+-]\\d\\d:?\\d*)', 1), ''), '+00')";
    }
}
