package octa.report.data;

import java.util.ArrayList;
import java.util.List;
import octa.data.model.Both;
import octa.data.model.ColumnChange;
import octa.data.model.DataRequest;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SideRead;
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
            return headline(result.whole());
        }
        if (result.sameData()) {
            return "The same " + Words.count(result.whole().rowCounts().older(), "row") + " in "
                    + Words.count(tables.size(), "table") + manner(result.whole(), tables);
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
                        ? skipped(unread(result.whole()).getFirst())
                        : Words.number(unknown) + all + " could not be compared in full")
                + (unknown > 0 && differing > 0 ? "; " + differ : "");
    }

    static String headline(TableVerdict table) {
        if (table.sameData()) {
            return "The same " + Words.count(table.rowCounts().older(), "row") + manner(table, List.of(table));
        }
        if (!table.complete()) {
            List<SkippedPart> unread = unread(table);
            long unknown =
                    table.rows().unknown().older() + table.rows().unknown().newer();
            return "Could not tell: " + skipped(unread.getFirst())
                    + (unread.size() > 1 ? " (and " + Words.number(unread.size() - 1) + " more)" : "")
                    + (table.rows().count() > 0 && table.absentFrom() == null
                            ? "; in the rest, " + differences(table)
                            : "")
                    + (unknown > 0 ? "; " + Words.count(unknown, "row") + " may lie in what was not read" : "");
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

    /** The same below the errors, where a doubt need not be told twice. */
    public static String lastLine(DataResult result) {
        boolean told = result.whole().skipped().stream().anyMatch(part -> isOnlyDoubt(result, part));
        return told && !result.differs() ? "Could not tell" : summary(result);
    }

    /** Whether this is about both sides, and the headline says all of it. */
    static boolean isOnlyDoubt(DataResult result, SkippedPart part) {
        return part.side() == null
                && result.tables().isEmpty()
                && unread(result.whole()).equals(List.of(part));
    }

    static String limits(DataResult result) {
        DataRequest request = result.request();
        List<String> options = RuleWords.of(result.whole().rules());
        if (request.rulesFile() != null) {
            options.addFirst("by the rules in " + request.rulesFile());
        }
        Both<SideRead> read = result.whole().read();
        for (Role side : Role.values()) {
            if (request.version(side) != null) {
                options.add(name(side) + " as of " + request.version(side));
            }
        }
        if (read.older().filesShared() > 0) {
            options.add(Words.count(read.older().filesShared(), "file") + " of both versions not read");
        }
        long rowsLeftOut = read.older().rowsLeftOut() + read.newer().rowsLeftOut();
        long filesLeftOut = read.older().filesLeftOut() + read.newer().filesLeftOut();
        if (read.list().stream().anyMatch(SideRead::filteredByServer)) {
            options.add("other rows left out, some by the database");
        } else if (rowsLeftOut > 0) {
            options.add(Words.number(read.older().rowsLeftOut()) + " old and "
                    + Words.number(read.newer().rowsLeftOut()) + " new rows left out");
        }
        if (filesLeftOut > 0) {
            options.add(Words.count(filesLeftOut, "file") + " of other partitions not read");
        }
        if (request.plainFiles()) {
            options.add("every file, whatever a table's log says");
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
        return Printable.of((subject(part).isEmpty() ? "" : subject(part) + ": ") + part.reason());
    }

    /** What was skipped. A doubt and an empty filter are about both sides. */
    static String subject(SkippedPart part) {
        return part.side() == null
                ? part.file()
                : name(part.side()) + (part.file().isEmpty() ? "" : " " + part.file());
    }

    /** As the usage line names the two operands. */
    static String name(Role side) {
        return side.name();
    }

    static String position(ExampleRow.Position at) {
        return Printable.of(at.file()) + " " + at.unit() + " " + Words.number(at.number());
    }

    static String names(List<String> names) {
        List<String> shown = new ArrayList<>(names.subList(0, Math.min(names.size(), NAMES_SHOWN)));
        if (names.size() > NAMES_SHOWN) {
            shown.add(Words.number(names.size() - NAMES_SHOWN) + " more");
        }
        return Printable.of(Words.and(shown));
    }

    private static String manner(TableVerdict whole, List<TableVerdict> tables) {
        boolean tolerant =
                tables.stream().anyMatch(table -> !table.rules().tolerances().isEmpty());
        return whole.sameBytes() ? ", in the same bytes" : tolerant ? ", within the tolerance" : ", stored differently";
    }

    private static String differences(TableVerdict table) {
        RowDifferences rows = table.rows();
        List<String> clauses = new ArrayList<>();
        if (rows.changed() > 0) {
            String where = rows.columns().size() == 1 && rows.changed() > 1 ? ", all in " : ", in ";
            clauses.add(Words.count(rows.changed(), "row") + " changed" + where
                    + names(rows.changes().stream().map(ColumnChange::column).toList()));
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
        if (table.columns().shared() == 0) {
            clauses.add("no column is shared, so no rows were compared");
        } else if (rows.count() == 0) {
            boolean inDoubt =
                    table.warnings().stream().anyMatch(warning -> warning.code().equals("ambiguous-column"));
            clauses.add(inDoubt ? "the rows may differ in other columns too" : "the rows agree on the other columns");
        }
        return String.join("; ", clauses);
    }
}
