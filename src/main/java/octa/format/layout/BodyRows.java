package octa.format.layout;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.TextSettings;
import octa.format.support.Refusals;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import org.jspecify.annotations.Nullable;

/**
 * The header and the rows of data, without titles, comments, blank lines and footers. Types and values are both read
 * through this class, so they always come from the same rows.
 */
final class BodyRows {
    private final Cells.Source source;
    private final TableKind kind;
    private final TextSettings settings;
    private final Omission.Listener omissions;
    private final Cells current;
    private final TopRows top;
    private final int headerIndex;
    private final boolean rowNames;
    private final Cells header;
    private final int requiredCells;
    private final boolean spaceAfterDelimiters;
    private final FooterFinder footer;
    private final Deque<Cells> ready = new ArrayDeque<>();
    private boolean ended;
    private boolean commentsAbove;
    private boolean started;
    private boolean afterBlank;
    private boolean blankRows;
    private int widest;
    private long wrappedLines;

    /** With {@code whole}, the rows keep their cells untrimmed. */
    BodyRows(
            Cells.Source source,
            TableKind kind,
            TextSettings settings,
            boolean whole,
            MemoryBudget budget,
            Omission.Listener omissions)
            throws IOException {
        this.source = source;
        this.kind = kind;
        this.settings = settings;
        this.omissions = omissions;
        current = new Cells(whole);
        top = new TopRows(this::read, current, kind instanceof TableKind.Sheet, budget);
        Integer named = settings.headerRow();
        if (named != null && (top.size() == 0 || top.get(0).line() != named)) {
            throw new FormatException(
                    Code.AMBIGUOUS,
                    "no header: " + kind.unit() + " " + named + ", which --header-row (header_row) names, is blank");
        }
        headerIndex = settings.header() && named == null ? HeaderFinder.find(top) : 0;
        Cells first = isEmpty() ? new Cells(whole) : top.get(headerIndex);
        rowNames = settings.header() && !isEmpty() && HeaderFinder.lacksRowNames(top, headerIndex);
        header = rowNames ? first.shifted() : first;
        requiredCells = header.extent();
        spaceAfterDelimiters = whole
                && settings.header()
                && kind instanceof TableKind.Delimited
                && requiredCells > 1
                && IntStream.range(0, requiredCells).allMatch(cell -> startsWithOneSpace(first, cell) == (cell > 0));
        widest = header.count();
        for (int index = 0; index < headerIndex; index++) {
            omissions.leftOut(top.get(index), Omission.TITLE);
            wrappedLines += top.get(index).lastLine() - top.get(index).line();
        }
        if (settings.header()) {
            top.all().removeIf(row -> row.line() <= first.line());
        }
        footer = new FooterFinder(top, header, settings.header() ? headerIndex + 1 : 0, settings.footerRows(), budget);
    }

    /** Reads past comments, and past the rows above a header that the user named. */
    private boolean read(Cells row) throws IOException {
        Integer named = settings.headerRow();
        while (!ended && source.next(row)) {
            if (named != null && row.line() < named) {
                wrappedLines += row.lastLine() - row.line();
                continue;
            }
            if (!row.isComment()) {
                return true;
            }
            commentsAbove = true;
            if (settings.comment() == null) {
                omissions.leftOut(row, Omission.COMMENT);
            }
        }
        ended = true;
        return false;
    }

    /** The next row of data, which is valid until the next call. A row of empty cells is one too. */
    @Nullable
    Cells next() throws IOException {
        Cells row = nextAsWritten();
        if (row != null && spaceAfterDelimiters) {
            dropSpaces(row);
        }
        return row;
    }

    private @Nullable Cells nextAsWritten() throws IOException {
        while (true) {
            Cells row = ready.poll();
            if (row != null) {
                if (isData(row)) {
                    return row;
                }
            } else if (!top.all().isEmpty()) {
                footer.take(top.all().remove(), ready);
            } else if (read(current)) {
                if (footer.passes(current) && isData(current)) {
                    return current;
                }
                footer.take(current, ready);
            } else {
                if (settings.footerRows() == null) {
                    footer.rows().forEach(line -> omissions.leftOut(line, Omission.FOOTER));
                }
                return null;
            }
        }
    }

    private boolean isData(Cells row) throws FormatException {
        int extent = row.extent();
        if (extent == 0) {
            afterBlank = true;
            return kind instanceof TableKind.Sheet ? row.isPadded() : row.count() >= requiredCells;
        }
        if (row.count() != header.count()) {
            checkWidth(row, extent);
            widest = Math.max(widest, row.count());
        }
        blankRows |= afterBlank && started;
        afterBlank = false;
        started = true;
        return true;
    }

    private static boolean startsWithOneSpace(Cells row, int cell) {
        String text = row.wholeText(cell);
        return text.startsWith(" ") && !text.startsWith("  ") && !row.is(cell, Cells.Mark.QUOTED);
    }

    /** Where the header has a space after every delimiter, that space is part of the delimiter. */
    private static void dropSpaces(Cells row) {
        for (int cell = 1; cell < row.count(); cell++) {
            if (!row.is(cell, Cells.Mark.QUOTED)) {
                row.edit(cell, (bytes, from, to) -> {
                    if (from == to || bytes[from] != ' ') {
                        return to;
                    }
                    System.arraycopy(bytes, from + 1, bytes, from, to - from - 1);
                    return to - 1;
                });
            }
        }
    }

    private void checkWidth(Cells row, int extent) throws FormatException {
        if (!(kind instanceof TableKind.Delimited text) || (row.count() >= requiredCells && extent <= header.count())) {
            return;
        }
        String counts = "line " + row.line() + " has " + row.count() + (row.count() == 1 ? " cell" : " cells")
                + " where " + (settings.header() ? "the header on line " : "line ") + header.line() + " has "
                + header.count();
        if (row.isUnterminated() && row.count() < requiredCells) {
            throw Refusals.truncated("it ends early, and " + counts);
        }
        throw new FormatException(
                Code.AMBIGUOUS,
                "ragged rows: " + counts + ", split at each " + text.delimiter() + "; mend that line, or say how the"
                        + " file is written with --delimiter, --quote, --escape, --comment, --header-row (header_row) or"
                        + " --footer-rows (footer_rows)");
    }

    /** Whether every row is blank. */
    boolean isEmpty() {
        return top.size() == 0;
    }

    /** The header, or without one the first row. */
    Cells header() {
        return header;
    }

    /** The lines above the data. A row that goes on over several lines counts once. */
    long linesAbove() {
        return header.line() - (settings.header() ? 0 : 1) - wrappedLines;
    }

    boolean isHeaderAGuess() {
        return HeaderFinder.isAGuess(top, headerIndex);
    }

    boolean hasTitle() {
        return headerIndex > 0 || commentsAbove;
    }

    boolean hasRowNames() {
        return rowNames;
    }

    boolean isPadded() {
        return header.isPadded()
                || top.get(Math.min(headerIndex + 1, top.size() - 1)).isPadded();
    }

    boolean hasBlankRows() {
        return blankRows;
    }

    boolean hasFooter() {
        return !footer.rows().isEmpty();
    }

    /** The most cells that a row has had. */
    int widest() {
        return widest;
    }
}
