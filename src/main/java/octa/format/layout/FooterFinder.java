package octa.format.layout;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.format.FormatException;
import octa.format.infer.Profile;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import org.jspecify.annotations.Nullable;

/** Holds back the rows that would be a footer if the file ended there, by {@link FooterRule} or by their number. */
final class FooterFinder {
    private static final int MAX_GUESSED_ROWS = 30;
    private static final int MAX_BLANK_ROWS = 5000;

    private final TopRows top;
    private final Cells header;
    private final int names;
    private final @Nullable Integer wanted;
    private final MemoryBudget budget;
    private final BitSet typedColumns = new BitSet();
    private final BitSet loneColumns = new BitSet();
    private final Deque<Cells> held = new ArrayDeque<>();
    private int heldRows;
    private long lastLine;
    private boolean afterGap;
    private boolean dataAfterGap;
    private boolean sawData;
    private int summaryWidth;

    /** {@code header} gives the table's width, and the data starts at {@code first} in the top rows. */
    FooterFinder(TopRows top, Cells header, int first, @Nullable Integer wanted, MemoryBudget budget) {
        this.top = top;
        this.header = header;
        this.names = header.filled();
        this.wanted = wanted;
        this.budget = budget;
        lastLine = header.lastLine();
        List<Cells> data = new ArrayList<>();
        for (int index = first; index < top.size() && !mayEndTheData(index, first); index++) {
            data.add(top.get(index));
        }
        for (int cell = 0; cell < header.count(); cell++) {
            typedColumns.set(cell, top.isTyped(data, cell));
        }
    }

    private boolean mayEndTheData(int index, int first) {
        Cells row = top.get(index);
        int lead = lead(row);
        return index > first
                && top.isName(row, lead)
                && (row.filled() <= Math.max(1, names / 2)
                        || top.followsAGap(index)
                        || FooterRule.isLabel(row.text(lead)));
    }

    /** Takes the next row at once, if it is plainly data, as nearly all are: it has the table's width, and starts with a digit. */
    boolean passes(Cells row) {
        boolean plain = wanted == null
                && held.isEmpty()
                && !afterGap
                && !top.isSheet()
                && row.count() == header.count()
                && !row.isEmpty(0)
                && !row.isEmpty(1)
                && startsWithDigit(row, 0);
        dataAfterGap &= !plain;
        return plain && sawData;
    }

    /** Takes the next row. The rows that turn out to be part of the table go to {@code released}, in order. */
    void take(Cells row, Deque<Cells> released) throws FormatException {
        boolean blank = row.extent() == 0;
        if (wanted != null) {
            hold(row, blank);
            while (heldRows > wanted || (wanted == 0 && !held.isEmpty()) || held.size() - heldRows > MAX_BLANK_ROWS) {
                release(released);
            }
            return;
        }
        afterGap |= blank || (top.isSheet() && row.line() > lastLine + 1);
        lastLine = row.lastLine();
        boolean holds = blank
                ? !held.isEmpty() && held.size() < MAX_BLANK_ROWS
                : heldRows < MAX_GUESSED_ROWS && mayBeFooter(row);
        if (holds) {
            hold(row, blank);
        } else {
            while (!held.isEmpty()) {
                release(released);
            }
            released.add(row);
            if (!blank) {
                dataAfterGap = afterGap && sawData;
                sawData = true;
                summaryWidth = 0;
            }
        }
        afterGap &= blank;
    }

    /** The footer, once the last row has been taken. */
    List<Cells> rows() {
        return held.stream().filter(row -> row.extent() > 0).toList();
    }

    private boolean mayBeFooter(Cells row) {
        boolean anotherWidth = row.extent() > header.count() || (!top.isSheet() && row.count() < header.extent());
        boolean setApart = !held.isEmpty() || (afterGap && sawData && !dataAfterGap);
        int lead = lead(row);
        boolean lone = lead == row.extent() - 1;
        // Nearly every row is data at this first look.
        if (names < 2
                || !(anotherWidth || setApart || lone || (typedColumns.get(lead) && !startsWithDigit(row, lead)))) {
            return false;
        }
        if (anotherWidth && row.count() == summaryWidth && !row.isUnterminated()) {
            // The values of a summary, below its names.
            return true;
        }
        if (!held.isEmpty() && row.filled() < names && !row.isUnterminated() && top.isNames(row)) {
            // More notes, once a footer has begun.
            summaryWidth = lone ? 0 : row.count();
            return true;
        }
        if (!top.isName(row, lead)) {
            loneColumns.set(lead, lone || loneColumns.get(lead));
            return false;
        }
        var last = new FooterRule.LastRow(
                Profile.shorten(row.text(lead)),
                typedColumns.get(lead),
                (lone || isOnlyMisplacedText(row)) && !loneColumns.get(lead),
                row.filled() >= names,
                anotherWidth,
                setApart,
                !row.isUnterminated());
        boolean footer = Stream.of(FooterRule.values()).anyMatch(rule -> rule.holds(last));
        loneColumns.set(lead, (lone && !footer) || loneColumns.get(lead));
        summaryWidth = footer && setApart && !lone ? row.count() : 0;
        return footer;
    }

    /** Whether the row is at most half full, and only with text in typed columns. */
    private boolean isOnlyMisplacedText(Cells row) {
        return 2 * row.filled() <= names
                && IntStream.range(0, row.count())
                        .allMatch(cell -> row.isEmpty(cell) || (typedColumns.get(cell) && top.isName(row, cell)));
    }

    /** The first cell that is not empty. */
    private static int lead(Cells row) {
        int lead = 0;
        while (row.isEmpty(lead)) {
            lead++;
        }
        return lead;
    }

    private static boolean startsWithDigit(Cells row, int cell) {
        byte first = row.bytes()[row.from(cell)];
        return first >= '0' && first <= '9';
    }

    private void hold(Cells row, boolean blank) throws FormatException {
        budget.charge(row.size());
        held.add(row.copy());
        heldRows += blank ? 0 : 1;
    }

    private void release(Deque<Cells> released) throws FormatException {
        Cells row = held.remove();
        budget.charge(-row.size());
        heldRows -= row.extent() == 0 ? 0 : 1;
        released.add(row);
    }
}
