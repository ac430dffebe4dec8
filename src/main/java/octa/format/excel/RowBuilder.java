package octa.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import octa.format.FormatException;
import octa.format.SchemaReader;
import octa.format.excel.CellFormats.Kind;
import octa.format.support.Refusals;
import octa.format.text.Cells;
import octa.format.text.Cells.Mark;
import octa.format.text.MemoryBudget;

/** Fills a row with a sheet's cells, spelled as a clean text table would have them. Each must lie right of the last. */
final class RowBuilder {
    /** Column XFD. */
    static final int MAX_COLUMNS = 16_384;

    private final boolean exact;
    private final MemoryBudget budget;
    private Cells row = new Cells(false);
    private byte[] buffer = new byte[1024];
    private int size;

    /** {@code exact} is for comparing values: nothing is then rounded, or taken for null because it is unknown. */
    RowBuilder(boolean exact, MemoryBudget budget) {
        this.exact = exact;
        this.budget = budget;
    }

    boolean isExact() {
        return exact;
    }

    void start(Cells next, long number) {
        row = next;
        size = 0;
        row.start(buffer, number);
    }

    void text(int column, String text) throws FormatException {
        text(column, text.getBytes(UTF_8));
    }

    void text(int column, byte[] utf8) throws FormatException {
        if (column < row.count() || column >= MAX_COLUMNS) {
            throw Refusals.corrupt("it has a cell out of place in row " + row.line());
        }
        if (utf8.length == 0) {
            return;
        }
        while (row.count() < column) {
            row.add(0, 0);
        }
        makeRoom(size + utf8.length);
        System.arraycopy(utf8, 0, buffer, size, utf8.length);
        row.add(size, size + utf8.length);
        size += utf8.length;
    }

    void bool(int column, boolean value) throws FormatException {
        text(column, value ? "TRUE" : "FALSE");
        if (exact) {
            row.mark(Mark.LITERAL);
        }
    }

    /** {@code stored} is not empty. Elapsed time is text, so that its type does not depend on whether it passes a day. */
    void number(int column, String stored, Kind kind, boolean from1904) throws FormatException {
        text(column, NumberCell.text(stored, kind, from1904, exact));
        if (kind == Kind.ELAPSED || (exact && kind == Kind.NUMBER)) {
            row.mark(kind == Kind.ELAPSED ? Mark.TEXT : Mark.LITERAL);
        }
    }

    void formulaWithoutValue() throws FormatException {
        if (exact) {
            throw Refusals.unsupported(
                    "a formula in row " + row.line() + " has no saved value; open the workbook and save it");
        }
    }

    private void makeRoom(int needed) throws FormatException {
        if (needed > SchemaReader.MAX_BYTES) {
            throw Refusals.tooLarge("row " + row.line() + " is over 64 MiB");
        }
        if (needed > buffer.length) {
            int larger = Math.min(2 * needed, SchemaReader.MAX_BYTES);
            budget.charge(2L * (larger - buffer.length));
            buffer = Arrays.copyOf(buffer, larger);
            row.moveTo(buffer);
        }
    }
}
