package octa.format.layout;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.ReadOptions;
import octa.format.infer.Findings;
import octa.format.infer.NumberParser;
import octa.format.infer.TableColumn;
import octa.format.infer.ValueParser;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import octa.format.text.WordSet;
import octa.schema.Column;
import octa.schema.Schema;

/** Turns the rows of a delimited file or a sheet into named, typed columns. */
public final class TextTable {
    private static final int SAMPLE_ROWS = 60;
    private static final int SAMPLE_BYTES = 1 << 20;

    /** How the rows were stored. */
    public sealed interface Layout {
        /** Every line has to have the header's cells. {@code delimiter} is its name in messages. */
        record Delimited(String delimiter, boolean decimalCommaFirst) implements Layout {}

        /** A row has just the cells that were filled in, and the table may start in any column. */
        record Sheet() implements Layout {}
    }

    private final Layout layout;
    private final boolean sheet;
    private final String unit;
    private final ReadOptions options;
    private final WordSet nulls;
    private final MemoryBudget allowance;
    private final Findings findings;
    private final ValueParser parser = new ValueParser();
    private final List<TableColumn> columns = new ArrayList<>();

    /** The header, or without one the first row. */
    private Cells top = new Cells();

    private int requiredCells;
    private long firstLine;
    private long lastLine;
    private boolean afterBlank;
    private boolean blankRows;
    private boolean trailingDelimiter;

    public TextTable(Layout layout, ReadOptions options, MemoryBudget allowance, Findings findings) {
        this.layout = layout;
        this.sheet = layout instanceof Layout.Sheet;
        this.unit = sheet ? "row" : "line";
        this.options = options;
        this.nulls = WordSet.exactly(options.text().nullValues());
        this.allowance = allowance;
        this.findings = findings;
    }

    /** Returns no columns where every row is blank. */
    public List<Column> read(Cells.Source source) throws IOException {
        var row = new Cells();
        var sample = new ArrayList<Cells>();
        var afterBlanks = new BitSet();
        boolean more = true;
        for (long size = 0; more && sample.size() < SAMPLE_ROWS && (size < SAMPLE_BYTES || sample.size() < 2); ) {
            more = source.next(row);
            if (more && row.extent() == 0) {
                afterBlanks.set(sample.size());
            } else if (more) {
                // A sheet leaves out its blank rows.
                if (sheet && !sample.isEmpty() && row.line() > sample.getLast().line() + 1) {
                    afterBlanks.set(sample.size());
                }
                size += row.size();
                allowance.charge(row.size());
                sample.add(row.copy());
            }
        }
        if (sample.isEmpty()) {
            return List.of();
        }
        for (int i = begin(sample, afterBlanks); i < sample.size(); i++) {
            afterBlank = afterBlanks.get(i);
            add(sample.get(i));
        }
        while (more && source.next(row)) {
            add(row);
        }
        return finish();
    }

    /** Returns the index of the first row of data. */
    private int begin(List<Cells> sample, BitSet afterBlanks) throws FormatException {
        var finder = new HeaderFinder(sample, afterBlanks, sheet, parser);
        int header = options.text().header() ? finder.find() : 0;
        top = sample.get(header);
        requiredCells = top.extent();
        widen(top.count());
        findings.spelledWith("title rows above the header", header > 0);
        if (finder.isAGuess(header)) {
            findings.warn(
                    "title-rows",
                    unit + " " + top.line() + " was read as the header, and what is above it as a title"
                            + "; if the file has one column, pass a --delimiter that it does not use");
        }
        if (!sheet) {
            Cells next = sample.get(Math.min(header + 1, sample.size() - 1));
            findings.spelledWith("spaces around cells", top.isPadded() || next.isPadded());
        }
        return options.text().header() ? header + 1 : 0;
    }

    private void widen(int width) throws FormatException {
        while (columns.size() < width) {
            columns.add(
                    new TableColumn(allowance, layout instanceof Layout.Delimited text && text.decimalCommaFirst()));
        }
    }

    private void add(Cells row) throws FormatException {
        int extent = row.extent();
        if (extent == 0) {
            afterBlank = true;
            return;
        }
        if (row.count() != columns.size()) {
            checkWidth(row, extent);
        }
        blankRows |= afterBlank && firstLine != 0;
        afterBlank = false;
        lastLine = row.line();
        firstLine = firstLine == 0 ? lastLine : firstLine;
        for (int cell = 0; cell < extent; cell++) {
            TableColumn column = columns.get(cell);
            if (!column.isSettled() && !row.isEmpty(cell) && !isNull(row, cell)) {
                column.add(parser, row, cell);
            }
        }
    }

    private boolean isNull(Cells row, int cell) {
        return nulls.contains(row.bytes(), row.from(cell), row.to(cell));
    }

    private void checkWidth(Cells row, int extent) throws FormatException {
        if (!(layout instanceof Layout.Delimited text)) {
            widen(extent);
            return;
        }
        if (row.count() >= requiredCells && extent <= columns.size()) {
            trailingDelimiter |= row.count() > columns.size();
            return;
        }
        String counts = "line " + row.line() + " has " + row.count() + (row.count() == 1 ? " cell" : " cells")
                + " where " + (options.text().header() ? "the header on line " : "line ") + top.line() + " has "
                + top.count();
        if (row.isUnterminated() && row.count() < requiredCells) {
            throw Refusals.truncated("it ends early, and " + counts);
        }
        throw new FormatException(
                Code.AMBIGUOUS,
                "ragged rows: " + counts + ", split at each " + text.delimiter()
                        + "; pass --delimiter if that is the wrong one, or else mend that line");
    }

    private List<Column> finish() throws FormatException {
        int to = columns.size();
        while (options.text().header() && isUnused(to - 1)) {
            to--;
        }
        int from = 0;
        while (sheet && isUnused(from)) {
            from++;
        }
        if (to - from > Schema.MAX_COLUMNS) {
            throw Limits.tooManyColumns();
        }
        if (options.text().header()) {
            HeaderCheck.run(top, columns, nulls, unit, findings);
        }
        var written = new ArrayList<String>();
        for (int cell = from; cell < to; cell++) {
            written.add(options.text().header() ? top.text(cell) : "");
        }
        var result = new ArrayList<Column>();
        for (String name : ColumnNames.distinct(written)) {
            TableColumn column = columns.get(from + result.size());
            column.remember(findings);
            column.explain(name, unit, firstLine, lastLine, findings);
            result.add(new Column(name, column.type()));
        }
        if (!sheet) {
            describeSpelling(to);
        }
        return result;
    }

    private boolean isUnused(int cell) {
        return top.isEmpty(cell) && columns.get(cell).isEmpty();
    }

    private void describeSpelling(int width) {
        int marks = 0;
        for (TableColumn column : columns) {
            column.describeSpelling(findings);
            marks |= column.numberMarks();
        }
        if ((marks & (NumberParser.GROUPED | NumberParser.UNGROUPED)) != 0) {
            findings.spelledWith("thousands separators", (marks & NumberParser.GROUPED) != 0);
        }
        if (width > 1) {
            findings.spelledWith("blank rows", blankRows);
        }
        findings.spelledWith("trailing delimiter", trailingDelimiter || width < columns.size());
    }
}
