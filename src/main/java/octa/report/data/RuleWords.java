package octa.report.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import octa.data.rule.Rules;
import octa.data.rule.Tolerance;

/** Rules in words, to stand beside a verdict. */
final class RuleWords {
    private RuleWords() {}

    /** All that narrows or weakens the comparison. The key does neither. */
    static List<String> of(Rules rules) {
        List<String> words = new ArrayList<>();
        add(words, "only rows where ", rules.where(), " and ", "");
        add(words, "only the columns ", rules.columns(), ", ", "");
        add(words, "ignoring ", rules.ignoreColumns(), ", ", "");
        rules.renames().forEach((older, newer) -> words.add(older + " renamed " + newer));
        if (rules.ignoreCase()) {
            words.add("column names in any case");
        }
        for (Tolerance tolerance : rules.tolerances()) {
            words.add(Objects.requireNonNullElse(tolerance.column(), "fractions") + " within "
                    + (tolerance.measure() == Tolerance.Measure.RELATIVE ? "a relative " : "") + tolerance.typed());
        }
        add(words, "", everyOr(rules.trim()), ", ", " trimmed");
        add(words, "", everyOr(rules.foldCase()), ", ", " in any case");
        rules.types().forEach((column, type) -> words.add(column + " read as " + type));
        if (rules.timeZone() != null) {
            words.add("timestamps without a zone in " + rules.timeZone());
        }
        if (rules.emptyIsNull()) {
            words.add("the empty string taken as null");
        }
        if (rules.decimalComma() != null) {
            words.add("a decimal " + (rules.decimalComma() ? "comma" : "point") + " where both fit");
        }
        if (rules.monthFirst() != null) {
            words.add((rules.monthFirst() ? "M/D/Y" : "D/M/Y") + " where both fit");
        }
        return words;
    }

    private static List<String> everyOr(List<String> columns) {
        return columns.contains(Rules.EVERY_COLUMN) ? List.of("all text") : columns;
    }

    private static <T> void add(List<String> words, String before, List<T> items, String separator, String after) {
        if (!items.isEmpty()) {
            words.add(items.stream().map(String::valueOf).collect(Collectors.joining(separator, before, after)));
        }
    }
}
