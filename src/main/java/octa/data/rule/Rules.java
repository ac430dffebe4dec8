package octa.data.rule;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import octa.error.OctaException;
import org.jspecify.annotations.Nullable;

/**
 * How one pair of tables is compared. Columns go by their names in the old table.
 *
 * @param key the columns that identify a row; empty to match whole rows
 * @param renames the new table's name for each column that has another there
 * @param columns the only ones to compare, beside the key; empty for all
 * @param timeZone that of the timestamps which have none
 * @param decimalComma null where the values must show it, as for {@code monthFirst}
 */
public record Rules(
        List<String> key,
        Map<String, String> renames,
        boolean ignoreCase,
        List<String> columns,
        List<String> ignoreColumns,
        List<Tolerance> tolerances,
        List<String> trim,
        List<String> foldCase,
        List<Condition> where,
        Map<String, CellType> types,
        @Nullable ZoneId timeZone,
        boolean emptyIsNull,
        @Nullable Boolean decimalComma,
        @Nullable Boolean monthFirst) {
    /** In place of a name, every column of text. */
    public static final String EVERY_COLUMN = "*";

    /** Fails with one line for a statement that makes no sense. */
    public static Rules of(Statements stated) {
        Map<String, CellType> types = new LinkedHashMap<>();
        pairs(stated.get(Rule.TYPES), "type", "COLUMN=TYPE").forEach((column, type) -> types.put(column, type(type)));
        var rules = new Rules(
                distinct(stated.get(Rule.KEY)),
                pairs(stated.get(Rule.RENAME), "rename", "OLD=NEW"),
                Boolean.TRUE.equals(choice(stated, Rule.IGNORE_CASE, "true", "false")),
                distinct(stated.get(Rule.COLUMNS)),
                distinct(stated.get(Rule.IGNORE_COLUMNS)),
                tolerances(stated),
                distinct(stated.get(Rule.TRIM)),
                distinct(stated.get(Rule.FOLD_CASE)),
                stated.get(Rule.WHERE).stream().map(Condition::of).distinct().toList(),
                types,
                stated.get(Rule.TIME_ZONE).isEmpty()
                        ? null
                        : zone(stated.get(Rule.TIME_ZONE).getLast()),
                Boolean.TRUE.equals(choice(stated, Rule.EMPTY_IS_NULL, "true", "false")),
                choice(stated, Rule.DECIMAL_MARK, "comma", "point"),
                choice(stated, Rule.DATE_ORDER, "mdy", "dmy"));
        rules.checkAgreement();
        return rules;
    }

    /** The form in which two names are equal if they name one column. */
    public String fold(String name) {
        return ignoreCase ? name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT) : name;
    }

    /** The columns that these rules name, each with its option. The key and ignored columns have checks of their own. */
    public Map<String, String> namedColumns() {
        Map<String, String> named = new LinkedHashMap<>();
        renames.keySet().forEach(column -> named.put(column, "--rename (rename)"));
        columns.forEach(column -> named.put(column, "--column (columns)"));
        tolerances.stream()
                .flatMap(tolerance -> Stream.ofNullable(tolerance.column()))
                .forEach(column -> named.put(column, "a tolerance"));
        trim.forEach(column -> named.put(column, "--trim (trim)"));
        foldCase.forEach(column -> named.put(column, "--fold-case (fold_case)"));
        where.forEach(condition -> named.put(condition.column(), "--where (where)"));
        types.keySet().forEach(column -> named.put(column, "--type (types)"));
        if (trim.contains(EVERY_COLUMN) || foldCase.contains(EVERY_COLUMN)) {
            named.remove(EVERY_COLUMN);
        }
        return named;
    }

    private void checkAgreement() {
        for (String column : key) {
            if (ignoreColumns.contains(column)) {
                throw new OctaException("the column '" + column + "' cannot be both a key and ignored");
            }
            if (tolerances.stream().anyMatch(tolerance -> column.equals(tolerance.column()))) {
                throw new OctaException("the column '" + column + "' is in the key, which has no tolerance");
            }
        }
        if (renames.values().stream().map(this::fold).distinct().count() < renames.size()) {
            throw new OctaException("--rename (rename) gives two columns one name");
        }
    }

    /** A later tolerance of one kind for one column replaces an earlier one. */
    private static List<Tolerance> tolerances(Statements stated) {
        Map<String, Tolerance> all = new LinkedHashMap<>();
        for (Rule rule : List.of(Rule.TOLERANCE, Rule.ABS_TOLERANCE)) {
            for (String text : stated.get(rule)) {
                Tolerance tolerance = Tolerance.of(text, rule == Rule.TOLERANCE);
                all.put(tolerance.measure() + (tolerance.column() == null ? "" : "=" + tolerance.column()), tolerance);
            }
        }
        return List.copyOf(all.values());
    }

    private static Map<String, String> pairs(List<String> texts, String rule, String form) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String text : texts) {
            int sign = text.lastIndexOf('=');
            if (sign < 1 || sign == text.length() - 1) {
                throw new OctaException(rule + " '" + text + "': expected " + form);
            }
            pairs.put(text.substring(0, sign), text.substring(sign + 1));
        }
        return pairs;
    }

    private static CellType type(String name) {
        return Stream.of(CellType.values())
                .filter(type -> type.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        new OctaException("type '" + name + "': expected text, number, boolean, date or timestamp"));
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name.equalsIgnoreCase("utc") ? "UTC" : name);
        } catch (DateTimeException _) {
            throw new OctaException("time zone '" + name + "': expected a name such as Europe/Berlin, UTC or +02:00");
        }
    }

    private static @Nullable Boolean choice(Statements stated, Rule rule, String yes, String no) {
        if (stated.get(rule).isEmpty()) {
            return null;
        }
        String text = stated.get(rule).getLast();
        if (!text.equalsIgnoreCase(yes) && !text.equalsIgnoreCase(no)) {
            throw new OctaException(rule.id().replace('_', ' ') + " '" + text + "': expected " + no + " or " + yes);
        }
        return text.equalsIgnoreCase(yes);
    }

    private static List<String> distinct(List<String> names) {
        return names.stream().distinct().toList();
    }
}
