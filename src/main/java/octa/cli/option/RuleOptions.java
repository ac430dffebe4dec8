package octa.cli.option;

import java.util.ArrayList;
import java.util.List;
import octa.data.rule.Rule;
import octa.data.rule.Statements;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What may differ between two tables, and how their cells are read. */
public final class RuleOptions {
    @Option(
            names = "--key",
            paramLabel = "COLUMNS",
            split = ",",
            hideParamSyntax = true,
            description = "The columns that identify a row, with commas between them. Shows the cells that changed.")
    List<String> key = new ArrayList<>();

    @Option(
            names = "--rules",
            paramLabel = "FILE",
            description = "Read these options, also for each table, from a YAML file.")
    public @Nullable String file;

    @Option(
            names = "--rename",
            paramLabel = "OLD=NEW",
            description = "Pair two columns. Other options use the old name. Repeatable.")
    List<String> renames = new ArrayList<>();

    @Option(names = "--ignore-case", description = "Pair columns whose names differ only in case.")
    boolean ignoreCase;

    @Option(
            names = "--column",
            paramLabel = "NAME",
            description = "Compare only these columns, and the key. Repeatable.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--ignore-column",
            paramLabel = "NAME",
            description = "Leave a column out of the comparison. Repeatable.")
    List<String> ignoreColumns = new ArrayList<>();

    @Option(
            names = "--tolerance",
            paramLabel = "[COLUMN=]X",
            description =
                    "Accept a relative difference such as 1e-9, or for a named time one such as 1ms. Needs --key.")
    List<String> tolerances = new ArrayList<>();

    @Option(
            names = "--abs-tolerance",
            paramLabel = "[COLUMN=]X",
            description = "Accept an absolute difference such as 0.01. Needs --key.")
    List<String> absoluteTolerances = new ArrayList<>();

    @Option(
            names = "--trim",
            paramLabel = "COLUMN",
            description = "Ignore spaces at the ends of its values; * names all text. Repeatable.")
    List<String> trim = new ArrayList<>();

    @Option(
            names = "--fold-case",
            paramLabel = "COLUMN",
            description = "Ignore the case of its values; * names all text. Repeatable.")
    List<String> foldCase = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            description = "Compare only rows such as 'day < 2026-10-14'. Repeatable.")
    List<String> where = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "COLUMN=TYPE",
            description = "Read a column as text, number, boolean, date or timestamp. Repeatable.")
    List<String> types = new ArrayList<>();

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "The zone of timestamps that have none, such as Europe/Berlin.")
    @Nullable
    String timeZone;

    @Option(names = "--empty-is-null", description = "Take the empty string and null as equal.")
    boolean emptyIsNull;

    @Option(
            names = "--decimal-mark",
            paramLabel = "MARK",
            description = "point or comma, for numbers such as 1.234 that fit both.")
    @Nullable
    String decimalMark;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "dmy or mdy, for dates such as 01/02/2026 that fit both.")
    @Nullable
    String dateOrder;

    public Statements stated() {
        return Statements.NONE
                .plus(Rule.KEY, key)
                .plus(Rule.RENAME, renames)
                .plus(Rule.IGNORE_CASE, ignoreCase)
                .plus(Rule.COLUMNS, columns)
                .plus(Rule.IGNORE_COLUMNS, ignoreColumns)
                .plus(Rule.TOLERANCE, tolerances)
                .plus(Rule.ABS_TOLERANCE, absoluteTolerances)
                .plus(Rule.TRIM, trim)
                .plus(Rule.FOLD_CASE, foldCase)
                .plus(Rule.WHERE, where)
                .plus(Rule.TYPES, types)
                .plus(Rule.TIME_ZONE, timeZone)
                .plus(Rule.EMPTY_IS_NULL, emptyIsNull)
                .plus(Rule.DECIMAL_MARK, decimalMark)
                .plus(Rule.DATE_ORDER, dateOrder);
    }
}
