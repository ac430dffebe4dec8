package octa.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.schema.Schema;

/** One row's cells as trimmed ranges of a buffer of UTF-8. A reader fills the same one again for each row. */
public final class Cells {
    /** Where rows come from. */
    public interface Source {
        /** Returns false after the last row. */
        boolean next(Cells row) throws IOException;
    }

    /** What a file says about a cell, beside its text. */
    public enum Mark {
        QUOTED,
        /** Text, whatever it looks like. */
        TEXT,
        /** A stored number or boolean, whose spelling is not that of its column's text. */
        LITERAL
    }

    /** Of a longer cell, inference copies and decodes only this much. */
    private static final int MAX_TEXT = 1 << 16;

    private static final int MARKS = 3;

    private final boolean whole;
    private final BitSet marks = new BitSet();
    private byte[] bytes = new byte[0];
    private int[] bounds = new int[32];
    private int[] untrimmed;
    private int count;
    private long line;
    private long lastLine;
    private boolean padded;
    private boolean unterminated;
    private boolean comment;

    /** A {@code whole} row also keeps each cell's {@link #wholeText}. */
    public Cells(boolean whole) {
        this.whole = whole;
        untrimmed = new int[whole ? bounds.length : 0];
    }

    public void start(byte[] buffer, long firstLine) {
        bytes = buffer;
        line = firstLine;
        lastLine = firstLine;
        count = 0;
        padded = false;
        unterminated = false;
        comment = false;
        marks.clear();
    }

    /** For a reader whose buffer has grown since the row was started. */
    public void moveTo(byte[] buffer) {
        bytes = buffer;
    }

    /** {@code cut} says that the file ended in this row, with no line end. */
    public void end(long endLine, boolean cut) {
        lastLine = endLine;
        unterminated = cut;
    }

    public void add(int start, int end) throws FormatException {
        if (2 * count == bounds.length) {
            grow();
        }
        set(count++, start, end);
    }

    /** Control characters are trimmed too, as the NULs that pad a fixed-width export or a DOS file's Ctrl-Z. */
    private void set(int cell, int start, int end) {
        int from = start;
        int to = end;
        while (from < to && (bytes[from] & 0xFF) <= ' ') {
            from++;
        }
        while (from < to && (bytes[to - 1] & 0xFF) <= ' ') {
            to--;
        }
        padded |= to - from != end - start;
        bounds[2 * cell] = from;
        bounds[2 * cell + 1] = to;
        if (whole) {
            untrimmed[2 * cell] = start;
            untrimmed[2 * cell + 1] = end;
        }
    }

    private void grow() throws FormatException {
        // One more than the limit, for a trailing delimiter.
        if (count > Schema.MAX_COLUMNS) {
            throw Limits.tooManyColumns();
        }
        bounds = Arrays.copyOf(bounds, 2 * Math.min(2 * count, Schema.MAX_COLUMNS + 1));
        untrimmed = Arrays.copyOf(untrimmed, whole ? bounds.length : 0);
    }

    /** Rewrites a cell in place, to fewer bytes. */
    public interface Edit {
        /** Returns the new end. */
        int apply(byte[] bytes, int from, int to);
    }

    public void edit(int cell, Edit edit) {
        set(cell, keptFrom(cell), edit.apply(bytes, keptFrom(cell), whole ? untrimmed[2 * cell + 1] : to(cell)));
    }

    /** Marks the cell that was added last. */
    @SuppressWarnings("EnumOrdinal")
    public void mark(Mark mark) {
        marks.set(MARKS * (count - 1) + mark.ordinal());
    }

    @SuppressWarnings("EnumOrdinal")
    public boolean is(int cell, Mark mark) {
        return marks.get(MARKS * cell + mark.ordinal());
    }

    /** The row is a line that was not split: its one cell is all of it. */
    public void markComment() {
        comment = true;
    }

    public boolean isComment() {
        return comment;
    }

    public boolean isUnterminated() {
        return unterminated;
    }

    /** Whether some cell was trimmed. */
    public boolean isPadded() {
        return padded;
    }

    public int count() {
        return count;
    }

    public long line() {
        return line;
    }

    /** Later than {@link #line} where a cell holds a line break. */
    public long lastLine() {
        return lastLine;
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
        return isEmpty(cell) ? "" : new String(bytes, from(cell), Math.min(to(cell) - from(cell), MAX_TEXT), UTF_8);
    }

    /** In a whole row, the cell as it was written: neither trimmed nor cut. */
    public String wholeText(int cell) {
        return cell >= count ? "" : new String(bytes, keptFrom(cell), keptLength(cell), UTF_8);
    }

    /** In a whole row, the bounds of the cell as it was written. */
    public int wholeFrom(int cell) {
        return untrimmed[2 * cell];
    }

    public int wholeTo(int cell) {
        return untrimmed[2 * cell + 1];
    }

    public boolean hasMarks() {
        return !marks.isEmpty();
    }

    private int keptFrom(int cell) {
        return whole ? untrimmed[2 * cell] : from(cell);
    }

    private int keptLength(int cell) {
        return whole ? untrimmed[2 * cell + 1] - untrimmed[2 * cell] : Math.min(to(cell) - from(cell), MAX_TEXT);
    }

    /** The number of cells up to the last that is not empty: 0 for a blank row. */
    public int extent() {
        int extent = count;
        while (extent > 0 && isEmpty(extent - 1)) {
            extent--;
        }
        return extent;
    }

    /** The number of cells that are not empty. */
    public int filled() {
        int filled = 0;
        for (int cell = 0; cell < count; cell++) {
            filled += isEmpty(cell) ? 0 : 1;
        }
        return filled;
    }

    /** About as many bytes as a copy takes. */
    public int size() {
        return 300 + 2 * Integer.BYTES * count + keptLength();
    }

    private int keptLength() {
        int length = 0;
        for (int cell = 0; cell < count; cell++) {
            length += keptLength(cell);
        }
        return length;
    }

    public Cells copy() throws FormatException {
        var copy = new Cells(whole);
        copy.start(new byte[keptLength()], line);
        for (int cell = 0, at = 0; cell < count; at += keptLength(cell++)) {
            System.arraycopy(bytes, keptFrom(cell), copy.bytes, at, keptLength(cell));
            copy.add(at, at + keptLength(cell));
        }
        copy.end(lastLine, unterminated);
        copy.padded = padded;
        copy.marks.or(marks);
        return copy;
    }

    /** The same cells after an empty one. */
    public Cells shifted() throws FormatException {
        var shifted = new Cells(false);
        shifted.start(bytes, line);
        shifted.add(0, 0);
        for (int cell = 0; cell < count; cell++) {
            shifted.add(from(cell), to(cell));
        }
        shifted.end(lastLine, unterminated);
        return shifted;
    }
}
