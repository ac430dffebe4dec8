package octa.format.layout;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import octa.format.infer.ValueParser;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;

/** A table's first rows, and the questions that the rules ask about them. An index counts only rows that are not blank. */
final class TopRows {
    private static final int MAX_ROWS = 60;
    private static final int MAX_BYTES = 1 << 20;

    private final Deque<Cells> all = new ArrayDeque<>();
    private final List<Cells> rows = new ArrayList<>();
    private final BitSet afterGaps = new BitSet();
    private final ValueParser parser = new ValueParser();
    private final boolean sheet;

    /** Reads through {@code row}, and keeps copies. */
    TopRows(Cells.Source source, Cells row, boolean sheet, MemoryBudget budget) throws IOException {
        this.sheet = sheet;
        long size = 0;
        while (rows.size() < MAX_ROWS && (size < MAX_BYTES || rows.size() < 2) && source.next(row)) {
            boolean blank = row.extent() == 0;
            // A sheet leaves out its blank rows.
            if (blank
                    || (sheet && !rows.isEmpty() && row.line() > rows.getLast().line() + 1)) {
                afterGaps.set(rows.size());
            }
            size += row.size();
            budget.charge(row.size());
            all.add(row.copy());
            if (!blank) {
                rows.add(all.getLast());
            }
        }
    }

    /** Every row that was read, blank ones too. */
    Deque<Cells> all() {
        return all;
    }

    int size() {
        return rows.size();
    }

    Cells get(int index) {
        return rows.get(index);
    }

    boolean isSheet() {
        return sheet;
    }

    boolean followsAGap(int index) {
        return afterGaps.get(index);
    }

    /** The rows below one, without any notes that end the table. */
    List<Cells> below(int index) {
        List<Cells> below = rows.subList(index + 1, rows.size());
        int end = below.size();
        int few = Math.max(1, get(index).filled() - 1);
        while (end > 0 && below.get(end - 1).filled() <= few && isNames(below.get(end - 1))) {
            end--;
        }
        // Where no column is typed, a few words are as likely to be the data.
        return typedColumns(get(index), below.subList(0, end)) > 0 ? below.subList(0, end) : below;
    }

    /** Whether the cell can only be text: no number, date or boolean, and nothing like NA. */
    boolean isName(Cells row, int cell) {
        return !row.isEmpty(cell) && parser.isPlainText(row.bytes(), row.from(cell), row.to(cell));
    }

    boolean isNames(Cells row) {
        for (int cell = 0; cell < row.count(); cell++) {
            if (!row.isEmpty(cell) && !isName(row, cell)) {
                return false;
            }
        }
        return true;
    }

    /** How many of the row's names stand above nothing but numbers, dates or booleans. */
    int typedColumnsBelow(int index) {
        return typedColumns(get(index), below(index));
    }

    boolean headsTypedValues(int index) {
        return typedColumnsBelow(index) > 0;
    }

    private int typedColumns(Cells names, List<Cells> below) {
        int typed = 0;
        for (int cell = 0; cell < names.count(); cell++) {
            typed += isTyped(below, cell) && isName(names, cell) ? 1 : 0;
        }
        return typed;
    }

    /** Whether the rows have a value in this column, and no text. */
    boolean isTyped(List<Cells> some, int cell) {
        boolean values = false;
        for (Cells row : some) {
            if (isName(row, cell)) {
                return false;
            }
            values |= !row.isEmpty(cell);
        }
        return values;
    }

    static boolean startsWithHash(Cells row) {
        return !row.isEmpty(0) && row.bytes()[row.from(0)] == '#' && row.to(0) > row.from(0) + 1;
    }

    static boolean isYear(String text) {
        return text.length() == 4 && text.matches("(19|20)\\d\\d");
    }

    /** Whether the row ends in two or more years that follow one another, as a pivot table's header does. */
    static boolean periodsAcross(Cells row) {
        int last = row.extent() - 1;
        if (last < 1) {
            return false;
        }
        String year = row.text(last);
        String before = row.text(last - 1);
        return isYear(year) && isYear(before) && Math.abs(Integer.parseInt(year) - Integer.parseInt(before)) == 1;
    }
}
