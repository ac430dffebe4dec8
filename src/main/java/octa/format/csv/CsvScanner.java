package octa.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.BitSet;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.SchemaReader;
import octa.format.infer.Findings;
import octa.format.support.Refusals;
import octa.format.text.Bytes;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import octa.format.text.TextSource;

/**
 * Splits RFC 4180 text into rows, in place. FastCSV, the tests' oracle, splits 300 MB/s on a core before any value is
 * looked at, since it makes a string of every cell, and its characters double the memory that a long record takes.
 */
final class CsvScanner implements Cells.Source {
    private static final int CAPACITY = 1 << 17;
    /** A line feed after the data ends every search, which reads eight bytes at a time. */
    private static final int PADDING = 16;
    /** The longest record, its line end, and a byte to see that the line end is over. */
    private static final int MAX_CAPACITY = SchemaReader.MAX_BYTES + 3;

    private static final int NEEDS_MORE = -1;

    private final InputStream in;
    private final byte[] delimiter;
    private final MemoryBudget allowance;
    private final BitSet doubledQuotes = new BitSet();
    private byte[] buffer;
    private int position;
    private int limit;
    private boolean ended;
    private long line;
    private int linesInCells;
    private String lineEnd = "";

    CsvScanner(InputStream in, int headLength, char delimiter, long firstLine, MemoryBudget allowance) {
        this.in = in;
        this.delimiter = String.valueOf(delimiter).getBytes(UTF_8);
        this.line = firstLine;
        this.allowance = allowance;
        buffer = new byte[(headLength < TextSource.HEAD_LENGTH ? headLength + 1 : CAPACITY) + PADDING];
    }

    @Override
    public boolean next(Cells row) throws IOException {
        while (position == limit || !scan(row)) {
            if (ended) {
                return false;
            }
            refill();
        }
        return true;
    }

    /** Returns false where the row runs past the buffer, and is then tried again from its start. */
    private boolean scan(Cells row) throws FormatException {
        byte[] bytes = buffer;
        row.start(bytes, line);
        linesInCells = 0;
        int end = position - delimiter.length;
        do {
            int start = end + delimiter.length;
            int first = start;
            while (bytes[first] == ' ' && delimiter[0] != ' ') {
                first++;
            }
            if (bytes[first] == '"') {
                end = quoted(row, first);
                if (end == NEEDS_MORE) {
                    doubledQuotes.clear();
                    return false;
                }
            } else {
                end = cellEnd(first);
                row.add(start, end);
            }
        } while (bytes[end] == delimiter[0]);
        if (end + 1 >= limit && !ended) {
            doubledQuotes.clear();
            return false;
        }
        finish(row, end);
        return true;
    }

    private void finish(Cells row, int end) {
        if (!doubledQuotes.isEmpty()) {
            for (int cell = doubledQuotes.nextSetBit(0); cell >= 0; cell = doubledQuotes.nextSetBit(cell + 1)) {
                row.undoubleQuotes(cell);
            }
            doubledQuotes.clear();
        }
        line += 1 + linesInCells;
        if (end == limit) {
            row.markUnterminated();
            position = limit;
            return;
        }
        boolean pair = buffer[end] == '\r' && end + 1 < limit && buffer[end + 1] == '\n';
        position = end + (pair ? 2 : 1);
        if (lineEnd.isEmpty()) {
            lineEnd = (buffer[end] == '\r' ? "CR" : "LF") + (pair ? "LF" : "");
        }
    }

    /** Adds the cell that opens with a quote, and returns the index of the delimiter or line end after it. */
    private int quoted(Cells row, int open) throws FormatException {
        byte[] bytes = buffer;
        int linesBefore = linesInCells;
        int close = Bytes.findOrLineEnd(bytes, open + 1, (byte) '"');
        while (bytes[close] != '"' || bytes[close + 1] == '"') {
            if (close == limit) {
                if (!ended) {
                    return NEEDS_MORE;
                }
                throw Refusals.truncated("the quote that opens on line " + (line + linesBefore) + " is never closed");
            }
            if (bytes[close] == '"') {
                doubledQuotes.set(row.count());
                close++;
            } else if (bytes[close] == '\r' || bytes[close - 1] != '\r') {
                linesInCells++;
            }
            close = Bytes.findOrLineEnd(bytes, close + 1, (byte) '"');
        }
        int end = cellEnd(close + 1);
        if (isBlank(close + 1, end)) {
            row.add(open + 1, close);
        } else if (linesInCells == linesBefore) {
            // Text that merely starts with a quotation, as in: "Dune" by Herbert.
            row.add(open, end);
        } else {
            throw new FormatException(
                    Code.AMBIGUOUS,
                    "a stray quote: the one on line " + (line + linesBefore) + " runs on into a cell on line "
                            + (line + linesInCells) + "; close it, or check --delimiter");
        }
        return end;
    }

    /** The index of the next delimiter or line end. */
    private int cellEnd(int from) {
        int end = Bytes.findOrLineEnd(buffer, from, delimiter[0]);
        while (delimiter.length > 1
                && buffer[end] == delimiter[0]
                && !Arrays.equals(buffer, end, end + delimiter.length, delimiter, 0, delimiter.length)) {
            end = Bytes.findOrLineEnd(buffer, end + 1, delimiter[0]);
        }
        return end;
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
            allowance.charge(larger - capacity);
            buffer = Arrays.copyOf(buffer, larger + PADDING);
            capacity = larger;
        }
        position = 0;
        limit = kept;
        while (limit < capacity && !ended) {
            // In pieces, since a file channel takes native memory of the size that is asked for.
            int count = in.read(buffer, limit, Math.min(capacity - limit, CAPACITY));
            ended = count < 0;
            limit += Math.max(count, 0);
        }
        buffer[limit] = '\n';
    }

    void describeSpelling(Findings findings) {
        if (!lineEnd.isEmpty()) {
            findings.spelled("line ends", lineEnd);
        }
    }
}
