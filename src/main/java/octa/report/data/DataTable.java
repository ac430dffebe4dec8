package octa.report.data;

import java.util.Comparator;
import java.util.List;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.data.model.Role;
import octa.data.model.RowDifferences;
import octa.data.model.SkippedPart;
import octa.data.model.TableVerdict;
import octa.error.Printable;
import octa.report.Output;
import octa.report.Style;
import octa.report.Style.Tone;
import octa.report.Words;

/** A result for people at a terminal: the verdict first, and then what differs. */
final class DataTable {
    private final DataResult result;
    private final Output out;
    private final Style style;

    /** The most lines in the lists of tables and of skipped files. */
    private final int most;

    DataTable(DataResult result, Output out, Style style) {
        this.result = result;
        this.out = out;
        this.style = style;
        this.most = result.request().examples();
    }

    void print() {
        TableVerdict whole = result.whole();
        out.line(verdict(result.complete(), result.differs(), DataWords.headline(result)));
        String limits = DataWords.limits(result);
        if (!limits.isEmpty()) {
            out.line("  Scope: " + limits);
        }
        out.line("");
        for (Role side : Role.values()) {
            out.line("  " + DataWords.name(side) + "  "
                    + Printable.of(result.locations().get(side)) + "  "
                    + style.paint(Tone.FAINT, Words.count(whole.rowCounts().get(side), "row")));
        }
        printTables();
        printExamples(whole.rows());
        section(
                "Not compared",
                DataWords.unread(whole).stream().map(DataWords::skipped).toList());
        section(
                "Not tables",
                whole.skipped().stream()
                        .filter(SkippedPart::harmless)
                        .map(part -> DataWords.name(part.side()) + " " + Printable.of(part.file()))
                        .toList());
        if (!DataWords.advice(result).isEmpty()) {
            out.line("");
            style.wrap(DataWords.advice(result), 0).forEach(line -> out.line(style.paint(Tone.FAINT, line)));
        }
    }

    private void printTables() {
        section(
                "Tables",
                result.tables().stream()
                        .sorted(Comparator.comparing(TableVerdict::sameData))
                        .map(table -> verdict(table.complete(), table.differs(), Printable.of(table.path())) + "  "
                                + DataWords.headline(table, result.request()))
                        .toList());
    }

    private void printExamples(RowDifferences rows) {
        if (rows.examples().isEmpty()) {
            return;
        }
        out.line("");
        out.line(style.paint(Tone.STRONG, "Rows"));
        for (ExampleRow row : rows.examples()) {
            ExampleRow.Position counterpart = row.counterpart();
            String sign = counterpart != null
                    ? style.paint(Tone.CAUTION, "~")
                    : row.side() == Role.OLD ? style.paint(Tone.BAD, "-") : style.paint(Tone.GOOD, "+");
            String where = DataWords.name(row.side()) + " " + DataWords.position(row.position())
                    + (counterpart == null
                            ? ""
                            : ", " + DataWords.name(Role.NEW) + " " + DataWords.position(counterpart));
            out.line("  " + sign + " " + DataWords.values(row, result.request()) + "  "
                    + style.paint(Tone.FAINT, "(" + where + ")"));
            row.changes().forEach(edit -> out.line("      " + DataWords.change(edit)));
        }
        more(rows.count() - rows.examples().size());
        if (result.request().key().isEmpty() && !rows.columns().isEmpty()) {
            out.line("");
            out.line("Columns whose values differ: " + DataWords.names(rows.columns()));
        }
    }

    private void section(String title, List<String> lines) {
        if (!lines.isEmpty()) {
            out.line("");
            out.line(style.paint(Tone.STRONG, title));
            lines.stream().limit(most).forEach(line -> out.line("  " + line));
            more((long) lines.size() - most);
        }
    }

    private void more(long count) {
        if (count > 0) {
            out.line(style.paint(Tone.FAINT, "  … and " + Words.number(count) + " more; --limit shows more"));
        }
    }

    private String verdict(boolean complete, boolean differs, String text) {
        return !complete
                ? style.paint(Tone.CAUTION, "? " + text)
                : differs ? style.paint(Tone.BAD, "✗ " + text) : style.paint(Tone.GOOD, "✓ " + text);
    }
}
