package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.schema.Schema;

/** One row's cells as trimmed ranges of a buffer. A reader fills the same one again for each row. */
public final class Cells {
    /** Where rows come from. */
    public interface Source {
        /** Returns false after the last row. */
        boolean next(Cells row) throws IOException;
    }

    /** Of a longer cell, only this much is ever copied or decoded. */
    public static final int MAX_TEXT = 1 << 16;

    private byte[] bytes = new byte[0];
    private int[] bounds = new int[32];
    private int count;
    private long line;
    private boolean padded;
    private boolean unterminated;

    public void start(byte[] buffer, long firstLine) {
        bytes = buffer;
        line = firstLine;
        count = 0;
        padded = false;
        unterminated = false;
    }

    /** For a reader whose buffer has grown since the row was started. */
    public void moveTo(byte[] buffer) {
        bytes = buffer;
    }

    public void add(int start, int end) throws FormatException {
        int from = start;
        int to = end;
        if (from < to && (isSpace(bytes[from]) || isSpace(bytes[to - 1]))) {
            padded = true;
            while (from < to && isSpace(bytes[from])) {
                from++;
            }
            while (from < to && isSpace(bytes[to - 1])) {
                to--;
            }
        }
        if (2 * count == bounds.length) {
            grow();
        }
        bounds[2 * count] = from;
        bounds[2 * count + 1] = to;
        count++;
    }

    /** Control characters count, as the NUL that pads a fixed-width export or the Ctrl-Z that ends a DOS file. */
    private static boolean isSpace(byte b) {
        return (b & 0xFF) <= ' ';
    }

    private void grow() throws FormatException {
        // One more than the limit, for a trailing delimiter.
        if (count > Schema.MAX_COLUMNS) {
            throw Limits.tooManyColumns();
        }
        bounds = Arrays.copyOf(bounds, 2 * Math.min(2 * count, Schema.MAX_COLUMNS + 1));
    }

    /** Makes each doubled quote in a cell one, in place. */
    public void undoubleQuotes(int cell) {
        int out = from(cell);
        for (int in = out; in < to(cell); in++) {
            bytes[out++] = bytes[in];
            if (bytes[in] == '"' && in + 1 < to(cell) && bytes[in + 1] == '"') {
                in++;
            }
        }
        bounds[2 * cell + 1] = out;
    }

    /** The file ended in this row, with no line end. */
    public void markUnterminated() {
        unterminated = true;
    }

    public boolean isUnterminated() {
        return unterminated;
    }

    public boolean isPadded() {
        return padded;
    }

    public int count() {
        return count;
    }

    public long line() {
        return line;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int from(int cell) {
        return bounds[2 * cell];
    }

    public int to(int cell) {
        return bounds[2 * cell + 1];
    }

    public boolean isEmpty(int cell) {
        return cell >= count || from(cell) == to(cell);
    }

    public String text(int cell) {
        return isEmpty(cell) ? "" : new String(bytes, from(cell), keptLength(cell), UTF_8);
    }

    private int keptLength(int cell) {
        int length = Math.min(to(cell) - from(cell), MAX_TEXT);
        boolean cut = length < to(cell) - from(cell);
        // Not inside a UTF-8 character, or the rest would not decode.
        while (cut && length > MAX_TEXT - 3 && (bytes[from(cell) + length] & 0xC0) == 0x80) {
            length--;
        }
        return length;
    }

    /** The number of cells up to the last that is not empty: 0 for a blank row. */
    public int extent() {
        int extent = count;
        while (extent > 0 && isEmpty(extent - 1)) {
            extent--;
        }
        return extent;
    }

    public int filled() {
        int filled = 0;
        for (int cell = 0; cell < count; cell++) {
            filled += isEmpty(cell) ? 0 : 1;
        }
        return filled;
    }

    /** The bytes that a copy takes. */
    public int size() {
        int size = 2 * Integer.BYTES * count;
        for (int cell = 0; cell < count; cell++) {
            size += keptLength(cell);
        }
        return size;
    }

    public Cells copy() throws FormatException {
        var copy = new Cells();
        copy.start(new byte[size() - 2 * Integer.BYTES * count], line);
        for (int cell = 0, at = 0; cell < count; at += keptLength(cell++)) {
            System.arraycopy(bytes, from(cell), copy.bytes, at, keptLength(cell));
            copy.add(at, at + keptLength(cell));
        }
        copy.padded = padded;
        copy.unterminated = unterminated;
        return copy;
    }
}
