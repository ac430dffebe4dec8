package octa.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.BitSet;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.SchemaReader;
import octa.format.TextSettings;
import octa.format.csv.QuotingRule.QuoteSigns;
import octa.format.infer.Findings;
import octa.format.support.Refusals;
import octa.format.text.Bytes;
import octa.format.text.Cells;
import octa.format.text.Cells.Mark;
import octa.format.text.MemoryBudget;
import octa.format.text.TextSource;

/** Splits delimited text into rows, in place. docs/internals/architecture.md says why this is not left to a library. */
final class CsvScanner implements Cells.Source {
    private static final int CAPACITY = 1 << 17;
    /** A line feed after the data ends every search, which reads eight bytes at a time. */
    private static final int PADDING = 16;
    /** The longest record, its line end, and a byte to see that the line end is over. */
    private static final int MAX_CAPACITY = SchemaReader.MAX_BYTES + 3;

    private static final int NEEDS_MORE = -1;

    private final InputStream in;
    private final Dialect dialect;
    private final byte[] delimiter;
    private final char quote;
    private final char escape;
    private final MemoryBudget budget;
    private final QuoteSigns signs = new QuoteSigns();
    /** The cells of this row that hold a doubled quote or an escape. */
    private final BitSet escaped = new BitSet();

    private byte[] buffer;
    private int position;
    private int limit;
    private boolean ended;
    private boolean firstRow = true;
    private long line = 1;
    private int linesInCells;
    private String lineEnd = "";

    CsvScanner(InputStream in, int headLength, Dialect dialect, MemoryBudget budget) {
        this.in = in;
        this.dialect = dialect;
        this.delimiter = String.valueOf(dialect.delimiter()).getBytes(UTF_8);
        this.quote = dialect.quote();
        this.escape = dialect.escape();
        this.budget = budget;
        buffer = new byte[(headLength < TextSource.HEAD_LENGTH ? headLength + 1 : CAPACITY) + PADDING];
    }

    @Override
    public boolean next(Cells row) throws IOException {
        do {
            while (position == limit || !scan(row)) {
                if (ended) {
                    return false;
                }
                refill();
            }
        } while (row.line() <= dialect.skippedLines());
        return true;
    }

    /** Returns false where the row runs past the buffer, and is then tried again from its start. */
    private boolean scan(Cells row) throws FormatException {
        row.start(buffer, line);
        escaped.clear();
        linesInCells = 0;
        int end;
        if (line <= dialect.skippedLines() || (buffer[position] == dialect.comment() && line != dialect.headerLine())) {
            end = Bytes.findOrLineEnd(buffer, position, (byte) '\n');
            row.add(position, end);
            row.markComment();
        } else {
            end = cells(row);
        }
        if (end == NEEDS_MORE || (end + 1 >= limit && !ended)) {
            return false;
        }
        finish(row, end);
        return true;
    }

    /** Returns the index of the line end. */
    private int cells(Cells row) throws FormatException {
        byte[] bytes = buffer;
        int end = position - delimiter.length;
        do {
            int start = end + delimiter.length;
            int first = start;
            while (bytes[first] == ' ' && delimiter[0] != ' ') {
                first++;
            }
            if (bytes[first] == quote) {
                end = quoted(row, first);
            } else {
                end = cellEnd(first, row.count());
                row.add(start, end);
            }
        } while (end != NEEDS_MORE && bytes[end] == delimiter[0]);
        return end;
    }

    private void finish(Cells row, int end) {
        for (int cell = escaped.nextSetBit(0); cell >= 0; cell = escaped.nextSetBit(cell + 1)) {
            boolean inQuotes = row.is(cell, Mark.QUOTED);
            row.edit(cell, (bytes, from, to) -> unescape(bytes, from, to, inQuotes));
        }
        if (firstRow && !row.isComment()) {
            firstRow = false;
            signs.quotedFirstRow = row.is(0, Mark.QUOTED);
        }
        row.end(line + linesInCells, end == limit);
        line += 1 + linesInCells;
        boolean pair = buffer[end] == '\r' && end + 1 < limit && buffer[end + 1] == '\n';
        position = Math.min(limit, end + (pair ? 2 : 1));
        if (lineEnd.isEmpty() && end < limit) {
            lineEnd = (buffer[end] == '\r' ? "CR" : "LF") + (pair ? "LF" : "");
        }
    }

    /** An escape before any other character is kept, as in \N. */
    private int unescape(byte[] bytes, int from, int to, boolean inQuotes) {
        int out = from;
        for (int at = from; at < to; at++) {
            byte next = at + 1 < to ? bytes[at + 1] : 0;
            boolean special = next == quote || next == escape || next == delimiter[0] || next == '\n' || next == '\r';
            if ((bytes[at] == escape && special) || (inQuotes && bytes[at] == quote && next == quote)) {
                at++;
            }
            bytes[out++] = bytes[at];
        }
        return out;
    }

    /** Adds the cell that opens with a quote, and returns the index of the delimiter or line end after it. */
    private int quoted(Cells row, int open) throws FormatException {
        byte[] bytes = buffer;
        int linesBefore = linesInCells;
        int close = find(open + 1, (byte) quote, row.count());
        while (bytes[close] != quote || (bytes[close + 1] == quote && close + 1 < limit)) {
            if (close == limit) {
                noteJoinedLines(linesBefore, ended || limit - position == MAX_CAPACITY);
                if (!ended) {
                    return NEEDS_MORE;
                }
                throw Refusals.truncated("the quote that opens on line " + (line + linesBefore) + " is never closed");
            }
            if (bytes[close] == quote) {
                escaped.set(row.count());
                close++;
            } else if (bytes[close] == '\r' || bytes[close - 1] != '\r') {
                linesInCells++;
            }
            close = find(close + 1, (byte) quote, row.count());
        }
        int linesInside = linesInCells - linesBefore;
        noteJoinedLines(linesBefore, linesInside > 0 && holdsDelimiter(open, close));
        int end = cellEnd(close + 1, row.count());
        if (isBlank(close + 1, end)) {
            row.add(open + 1, close);
            row.mark(Mark.QUOTED);
            return end;
        }
        signs.backslash |= bytes[close - 1] == '\\';
        if (linesInside > 0) {
            noteJoinedLines(linesBefore, true);
            throw new FormatException(
                    Code.AMBIGUOUS,
                    "a stray quote: the one on line " + (line + linesBefore) + " runs on into a cell on line "
                            + (line + linesInCells) + "; close it, or check --delimiter, --quote and --escape");
        }
        // Text that merely starts with a quotation, as in: "Dune" by Herbert.
        row.add(open, end);
        return end;
    }

    private void noteJoinedLines(int linesBefore, boolean doubtful) {
        if (doubtful && linesInCells > linesBefore && signs.joiningLine == 0) {
            signs.joiningLine = line + linesBefore;
        }
    }

    private boolean holdsDelimiter(int from, int to) {
        int at = from;
        while (at < to && buffer[at] != delimiter[0]) {
            at++;
        }
        return at < to;
    }

    /** The index of the next delimiter or line end. */
    private int cellEnd(int from, int cell) {
        int end = find(from, delimiter[0], cell);
        while (delimiter.length > 1
                && buffer[end] == delimiter[0]
                && !Arrays.equals(buffer, end, end + delimiter.length, delimiter, 0, delimiter.length)) {
            end = find(end + 1, delimiter[0], cell);
        }
        return end;
    }

    /** The index of the next line end or {@code wanted} that is not escaped. */
    private int find(int from, byte wanted, int cell) {
        if (escape == TextSettings.NONE) {
            return Bytes.findOrLineEnd(buffer, from, wanted);
        }
        int at = from;
        for (; buffer[at] != wanted && buffer[at] != '\n' && buffer[at] != '\r'; at++) {
            if (buffer[at] == escape && at + 1 < limit) {
                escaped.set(cell);
                linesInCells += buffer[++at] == '\n' ? 1 : 0;
            }
        }
        return at;
    }

    private boolean isBlank(int from, int to) {
        for (int at = from; at < to; at++) {
            if ((buffer[at] & 0xFF) > ' ') {
                return false;
            }
        }
        return true;
    }

    private void refill() throws IOException {
        int kept = limit - position;
        int capacity = buffer.length - PADDING;
        if (kept < capacity) {
            System.arraycopy(buffer, position, buffer, 0, kept);
        } else if (capacity == MAX_CAPACITY) {
            throw Refusals.tooLarge("the record on line " + line + " is over 64 MiB"
                    + (linesInCells > 0 ? ", or a quote in it is never closed" : ""));
        } else {
            int larger = capacity >= MAX_CAPACITY / 8 ? MAX_CAPACITY : 4 * capacity;
            budget.charge(larger - capacity);
            buffer = Arrays.copyOf(buffer, larger + PADDING);
            capacity = larger;
        }
        position = 0;
        limit = kept;
        while (limit < capacity && !ended) {
            int count = in.read(buffer, limit, capacity - limit);
            ended = count < 0;
            limit += Math.max(count, 0);
        }
        buffer[limit] = '\n';
    }

    QuoteSigns signs() {
        return signs;
    }

    /** After a failure, notes whether the text around it has a backslash before a quote or a delimiter. */
    void lookForBackslash() {
        for (int at = 0; at + 1 < limit && !signs.backslash; at++) {
            byte next = buffer[at + 1];
            signs.backslash = buffer[at] == '\\' && (next == quote || next == delimiter[0] || next == '\n');
        }
    }

    void describeSpelling(Findings findings) {
        if (!lineEnd.isEmpty()) {
            findings.spelled("line ends", lineEnd);
        }
    }
}
