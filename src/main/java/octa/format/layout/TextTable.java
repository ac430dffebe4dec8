package octa.format.layout;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import octa.format.FormatException;
import octa.format.TextSettings;
import octa.format.infer.Findings;
import octa.format.infer.NumberParser;
import octa.format.infer.TextColumn;
import octa.format.infer.ValueParser;
import octa.format.support.Limits;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import octa.format.text.WordSet;
import octa.schema.Column;
import octa.schema.Schema;

/** Turns the rows of a delimited file or a sheet into named, typed columns. */
public final class TextTable {
    /**
     * A table's columns, and where its data lies.
     *
     * @param firstCell the place in a row of the first column, from 0
     * @param linesAbove the lines above the first row of data; a row of several lines counts once
     * @param rows how many there are of data
     */
    public record Found(
            List<Column> columns,
            int firstCell,
            int cellsPerRow,
            long linesAbove,
            long lastLine,
            long rows,
            boolean hasFooter) {}

    private final TableKind kind;
    private final boolean sheet;
    private final TextSettings settings;
    private final WordSet nulls;
    private final MemoryBudget budget;
    private final Findings findings;
    private final ValueParser parser = new ValueParser();
    private final List<TextColumn> columns = new ArrayList<>();
    private long firstLine;
    private long lastLine;
    private long count;

    public TextTable(TableKind kind, TextSettings settings, MemoryBudget budget, Findings findings) {
        this.kind = kind;
        this.sheet = kind instanceof TableKind.Sheet;
        this.settings = settings;
        this.nulls = WordSet.exactly(settings.nullValues());
        this.budget = budget;
        this.findings = findings;
    }

    /** Finds no columns where every row is blank. */
    public Found read(Cells.Source source) throws IOException {
        var leftOut = new LeftOutLines();
        var rows = new BodyRows(source, kind, settings, false, budget, leftOut);
        if (rows.isEmpty()) {
            return new Found(List.of(), 0, 0, 0, 0, 0, false);
        }
        widen(rows.header().count());
        for (Cells row = rows.next(); row != null; row = rows.next()) {
            add(row);
        }
        leftOut.warn(kind.unit(), findings);
        warnOfHeader(rows);
        return finish(rows);
    }

    private void widen(int width) throws FormatException {
        while (columns.size() < width) {
            columns.add(new TextColumn(budget, kind instanceof TableKind.Delimited text && text.decimalCommaFirst()));
            columns.getLast().addNull(firstLine);
        }
    }

    private void add(Cells row) throws FormatException {
        int extent = row.extent();
        widen(extent);
        count++;
        if (extent > 0) {
            lastLine = row.line();
            firstLine = firstLine == 0 ? lastLine : firstLine;
        }
        for (int cell = 0; cell < columns.size(); cell++) {
            TextColumn column = columns.get(cell);
            if (row.isEmpty(cell) || nulls.contains(row.bytes(), row.from(cell), row.to(cell))) {
                column.addNull(row.line());
            } else if (!column.isSettled()) {
                column.add(parser, row, cell);
            }
        }
    }

    private void warnOfHeader(BodyRows rows) {
        String header = kind.unit() + " " + rows.header().line();
        if (rows.isHeaderAGuess()) {
            findings.warn(
                    "title-rows",
                    "",
                    header + " was read as the header, and what is above it as a title"
                            + "; if the file has one column, pass a --delimiter that it does not use");
        }
        if (rows.hasRowNames()) {
            findings.warn(
                    "row-names",
                    "",
                    "the header on " + header + " is one cell short, so the first column was read as R's row names");
        }
    }

    private Found finish(BodyRows rows) throws FormatException {
        Cells header = rows.header();
        int to = columns.size();
        while (settings.header() && isUnused(header, to - 1)) {
            to--;
        }
        int from = 0;
        while (sheet && isUnused(header, from)) {
            from++;
        }
        if (to - from > Schema.MAX_COLUMNS) {
            throw Limits.tooManyColumns();
        }
        if (settings.header() && settings.headerRow() == null) {
            HeaderCheck.run(header, columns, nulls, kind.unit(), findings);
        }
        var written = new ArrayList<String>();
        for (int cell = from; cell < to; cell++) {
            written.add(settings.header() ? header.text(cell) : "");
        }
        var result = new ArrayList<Column>();
        for (String name : ColumnNames.distinct(written)) {
            TextColumn column = columns.get(from + result.size());
            column.remember(findings);
            if (column.hasShortYears()) {
                findings.hasShortYears(name);
            }
            column.explain(name, kind.unit(), firstLine, lastLine, findings);
            result.add(new Column(name, column.type()));
        }
        describeSpelling(rows, to);
        return new Found(result, from, rows.widest(), rows.linesAbove(), lastLine, count, rows.hasFooter());
    }

    private boolean isUnused(Cells header, int cell) {
        return header.isEmpty(cell) && columns.get(cell).isEmpty();
    }

    private void describeSpelling(BodyRows rows, int width) {
        findings.spelledWith("title rows above the header", rows.hasTitle());
        findings.spelled(
                "header line", settings.header() ? Long.toString(rows.header().line()) : "none");
        if (sheet) {
            return;
        }
        int marks = 0;
        for (TextColumn column : columns) {
            column.describeSpelling(findings);
            marks |= column.numberMarks();
        }
        if ((marks & (NumberParser.GROUPED | NumberParser.UNGROUPED)) != 0) {
            findings.spelledWith("thousands separators", (marks & NumberParser.GROUPED) != 0);
        }
        if (width > 1) {
            findings.spelledWith("blank rows", rows.hasBlankRows());
        }
        findings.spelledWith("spaces around cells", rows.isPadded());
        findings.spelledWith("trailing delimiter", width < rows.widest());
    }
}
