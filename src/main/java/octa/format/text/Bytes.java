package octa.format.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes at a time. */
public final class Bytes {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private static final long ONES = 0x0101010101010101L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    public static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** Whether every byte is from 0 to 9, and those under the mask are 0. */
    public static boolean areDigits(long word, long zeroMask) {
        return (word & zeroMask) == 0 && ((word | (word + ONES * (0x80 - 10))) & HIGH_BITS) == 0;
    }

    /** How many bytes from {@code from} on are ASCII. */
    static int asciiLength(byte[] bytes, int from, int to) {
        int at = from;
        while (at + Long.BYTES <= to && (longAt(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at - from;
    }

    /** The index of the next CR, LF or {@code wanted}. There must be one, with seven more bytes after it. */
    public static int findOrLineEnd(byte[] bytes, int from, byte wanted) {
        long pattern = ONES * (wanted & 0xFF);
        for (int at = from; ; at += Long.BYTES) {
            long word = longAt(bytes, at);
            long found = zeros(word ^ pattern) | zeros(word ^ ONES * '\n') | zeros(word ^ ONES * '\r');
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >> 3);
            }
        }
    }

    /** The lowest bit set is the high bit of the first zero byte. */
    private static long zeros(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }
}
