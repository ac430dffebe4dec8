package octa.data.cell;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A row as a series of tokens, each a tag and its data. No token is the start of another, so two rows have equal bytes
 * only if they have equal tokens. Cells follow each other with nothing in between.
 */
public final class RowBytes {
    /** The tags up to {@link #END} have no data, those up to {@link #COUNT} have 8 bytes, and the rest give a length. */
    static final byte NULL = 0;

    static final byte FALSE = 1;
    static final byte TRUE = 2;
    static final byte LIST = 3;
    static final byte STRUCT = 4;
    static final byte MAP = 5;
    static final byte TIMESTAMP = 6;
    static final byte DURATION = 7;
    static final byte INTERVAL = 8;
    static final byte DECIMAL = 9;
    static final byte END = 10;
    static final byte INTEGER = 11;
    static final byte DOUBLE = 12;

    /** A float that is compared with a tolerance. */
    static final byte LOOSE = 13;

    static final byte TIME = 14;
    static final byte COUNT = 15;
    static final byte STRING = 16;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = new byte[256];
    private int length;

    /** The places of the cells in which two rows differ by more than the relative {@code tolerance}. */
    public static BitSet differingCells(byte[] one, byte[] other, double tolerance) {
        var differing = new BitSet();
        for (int cell = 0, a = 0, b = 0; a < one.length; cell++) {
            int endA = cellEnd(one, a);
            int endB = cellEnd(other, b);
            differing.set(cell, endA - a != endB - b || !isClose(one, a, other, b, endA - a, tolerance));
            a = endA;
            b = endB;
        }
        return differing;
    }

    public static boolean isClose(byte[] one, byte[] other, double tolerance) {
        return one.length == other.length && isClose(one, 0, other, 0, one.length, tolerance);
    }

    byte[] array() {
        return bytes;
    }

    int length() {
        return length;
    }

    /** Takes back all that was written after the first {@code kept} bytes. */
    void rewind(int kept) {
        length = kept;
    }

    void tag(byte tag) {
        makeRoom(1);
        bytes[length++] = tag;
    }

    void word(byte tag, long word) {
        makeRoom(1 + Long.BYTES);
        bytes[length] = tag;
        LONGS.set(bytes, length + 1, word);
        length += 1 + Long.BYTES;
    }

    void string(byte[] string) {
        makeRoom(1 + Integer.BYTES);
        bytes[length] = STRING;
        INTS.set(bytes, length + 1, string.length);
        length += 1 + Integer.BYTES;
        tokens(string);
    }

    void tokens(byte[] written) {
        makeRoom(written.length);
        System.arraycopy(written, 0, bytes, length, written.length);
        length += written.length;
    }

    private void makeRoom(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), 2 * bytes.length));
        }
    }

    private static boolean isClose(byte[] one, int from, byte[] other, int otherFrom, int length, double tolerance) {
        for (int a = from, b = otherFrom; a < from + length; ) {
            int size = tokenLength(one, a);
            if (!Arrays.equals(one, a, a + size, other, b, b + size)) {
                if (one[a] != LOOSE || other[b] != LOOSE) {
                    return false;
                }
                double x = Double.longBitsToDouble((long) LONGS.get(one, a + 1));
                double y = Double.longBitsToDouble((long) LONGS.get(other, b + 1));
                if (!Double.isFinite(x)
                        || !Double.isFinite(y)
                        || Math.abs(x - y) > tolerance * Math.max(Math.abs(x), Math.abs(y))) {
                    return false;
                }
            }
            a += size;
            b += size;
        }
        return true;
    }

    /** Each tag from {@link #LIST} to {@link #DECIMAL} opens a value that {@link #END} closes. */
    private static int cellEnd(byte[] row, int from) {
        int at = from;
        int depth = 0;
        do {
            depth += row[at] == END ? -1 : row[at] >= LIST && row[at] < END ? 1 : 0;
            at += tokenLength(row, at);
        } while (depth > 0);
        return at;
    }

    private static int tokenLength(byte[] row, int at) {
        return row[at] <= END ? 1 : row[at] <= COUNT ? 1 + Long.BYTES : 1 + Integer.BYTES + (int) INTS.get(row, at + 1);
    }
}
