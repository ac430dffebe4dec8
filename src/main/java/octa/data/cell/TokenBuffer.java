package octa.data.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Cells as bytes. A token is one byte for its kind and its word's length, that word, and then any bytes of its own. No
 * token is the start of another, so two rows have equal bytes only if they have equal cells.
 */
public final class TokenBuffer {
    public static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    public static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = new byte[128];
    private int length;

    /** Up to eight bytes as a number, lowest first. */
    static long read(byte[] bytes, int from, int count) {
        if (count == 0) {
            return 0;
        }
        if (from + Long.BYTES <= bytes.length) {
            return (long) LONGS.get(bytes, from) & -1L >>> (Long.SIZE - Byte.SIZE * count);
        }
        long word = 0;
        for (int at = 0; at < count; at++) {
            word |= (bytes[from + at] & 0xFFL) << (Byte.SIZE * at);
        }
        return word;
    }

    /** Longer than what was written. */
    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public byte[] copyFrom(int start) {
        return Arrays.copyOfRange(bytes, start, length);
    }

    /** Keeps this many bytes. Any that were not written are the caller's to fill. */
    public void setLength(int kept) {
        makeRoom(kept - length);
        length = kept;
    }

    public void token(int kind, long word) {
        makeRoom(1 + Long.BYTES);
        // Zigzag, so that small negative numbers are short too.
        long folded = word << 1 ^ word >> 63;
        int count = (Long.SIZE + 7 - Long.numberOfLeadingZeros(folded)) >> 3;
        bytes[length] = (byte) (kind | count << 4);
        LONGS.set(bytes, length + 1, folded);
        length += 1 + count;
    }

    public void bytes(int kind, byte[] source, int from, int to) {
        token(kind, to - from);
        append(source, from, to);
    }

    public void string(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        bytes(CellKind.STRING, utf8, 0, utf8.length);
    }

    public void append(byte[] source, int from, int to) {
        makeRoom(to - from);
        System.arraycopy(source, from, bytes, length, to - from);
        length += to - from;
    }

    private void makeRoom(int more) {
        if (more > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), 2 * bytes.length));
        }
    }
}
