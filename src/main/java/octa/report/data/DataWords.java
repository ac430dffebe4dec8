package octa.report.data;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.error.Printable;
import octa.report.ScopeWords;
import octa.report.Words;

/** The sentences that the table, the page and the summary line share. Users' text in them is safe to print. */
public final class DataWords {
    private static final int NAMES_SHOWN = 4;

    private DataWords() {}

    /** "The same 10,000,000 rows, stored differently", or "3 rows changed, all in amount". */
    public static String headline(DataResult result) {
        List<TableVerdict> tables = result.tables();
        if (tables.isEmpty()) {
            return headline(result.whole(), result.request());
        }
        if (result.sameData()) {
            return "The same " + Words.count(result.whole().rowCounts().older(), "row") + " in "
                    + Words.count(tables.size(), "table") + manner(result.whole(), result.request());
        }
        long differing = tables.stream()
                .filter(table -> table.complete() && table.differs())
                .count();
        long unknown = tables.stream().filter(table -> !table.complete()).count();
        String all = " of " + Words.count(tables.size(), "table");
        String differ = Words.number(differing) + all + (differing == 1 ? " differs" : " differ");
        if (result.complete()) {
            return differ;
        }
        return "Could not tell: "
                + (unknown == 0
                        ? "one side has no data file"
                        : Words.number(unknown) + all + " could not be compared in full")
                + (unknown > 0 && differing > 0 ? "; " + differ : "");
    }

    static String headline(TableVerdict table, DataRequest request) {
        if (table.sameData()) {
            return "The same " + Words.count(table.rowCounts().older(), "row") + manner(table, request);
        }
        if (!table.complete()) {
            long unread = unread(table).size();
            return "Could not tell: " + Words.count(unread, "part") + " could not be compared"
                    + (table.rows().count() > 0 && table.absentFrom() == null
                            ? "; in the rest, " + differences(table)
                            : "");
        }
        Role absent = table.absentFrom();
        if (absent != null) {
            return "Only in " + name(absent.other()) + ", with "
                    + Words.count(table.rowCounts().get(absent.other()), "row");
        }
        return differences(table);
    }

    /** The verdict with its scope, for the last line of a run. */
    public static String summary(DataResult result) {
        String limits = limits(result);
        return headline(result) + (limits.isEmpty() ? "" : " (" + limits + ")");
    }

    static String limits(DataResult result) {
        DataRequest request = result.request();
        List<String> options = new ArrayList<>();
        if (!request.ignoreColumns().isEmpty()) {
            options.add("ignoring " + String.join(", ", request.ignoreColumns()));
        }
        if (request.toleranceOrZero() > 0) {
            options.add("floats within a relative "
                    + BigDecimal.valueOf(request.toleranceOrZero()).stripTrailingZeros());
        }
        if (!request.text().nullValues().isEmpty()) {
            options.add(String.join(", ", request.text().nullValues()) + " read as null");
        }
        if (request.text().sheet() != null) {
            options.add("only the sheet or table " + request.text().sheet());
        }
        return ScopeWords.limits(result.scope(), options);
    }

    public static List<SkippedPart> unread(TableVerdict table) {
        return table.skipped().stream().filter(part -> !part.harmless()).toList();
    }

    public static String skipped(SkippedPart part) {
        return Printable.of(
                name(part.side()) + (part.file().isEmpty() ? "" : " " + part.file()) + ": " + part.reason());
    }

    /** As the usage line names the two operands. */
    static String name(Role side) {
        return side.name();
    }

    static String position(ExampleRow.Position at) {
        return Printable.of(at.file()) + " " + at.unit() + " " + Words.number(at.number());
    }

    /** What to try next; empty if there is nothing. */
    static String advice(DataResult result) {
        Both<Long> onlyIn = result.whole().rows().onlyIn();
        return result.request().key().isEmpty() && onlyIn.older() > 0 && onlyIn.newer() > 0
                ? "To see which cells changed, name the columns that identify a row with --key."
                : "";
    }

    static String names(List<String> names) {
        List<String> shown = new ArrayList<>(names.subList(0, Math.min(names.size(), NAMES_SHOWN)));
        if (names.size() > NAMES_SHOWN) {
            shown.add(Words.number(names.size() - NAMES_SHOWN) + " more");
        }
        return Printable.of(Words.and(shown));
    }

    private static String manner(TableVerdict table, DataRequest request) {
        return table.sameBytes()
                ? ", in the same bytes"
                : request.toleranceOrZero() > 0 ? ", within the tolerance" : ", stored differently";
    }

    private static String differences(TableVerdict table) {
        RowDifferences rows = table.rows();
        List<String> clauses = new ArrayList<>();
        if (rows.changed() > 0) {
            String where = rows.columns().size() == 1 && rows.changed() > 1 ? ", all in " : ", in ";
            clauses.add(Words.count(rows.changed(), "row") + " changed" + where + names(rows.columns()));
        }
        for (Role side : Role.values()) {
            if (rows.onlyIn().get(side) > 0) {
                clauses.add(Words.count(rows.onlyIn().get(side), "row") + " only in " + name(side));
            }
        }
        for (Role side : Role.values()) {
            List<String> columns = table.columnsOnlyIn().get(side);
            if (!columns.isEmpty()) {
                clauses.add(
                        Words.count(columns.size(), "column") + " only in " + name(side) + " (" + names(columns) + ")");
            }
        }
        return String.join("; ", clauses) + (rows.count() == 0 ? "; the rows agree on the other columns" : "");
    }
}
