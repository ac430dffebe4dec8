package octa.format.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/** Decodes levels and dictionary indexes many at a time. They are stored as runs of one number, or packed into bits. */
final class HybridRuns {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final ByteBuffer in;
    private final int width;
    private long left;
    private boolean packed;
    private int repeated;

    /** In a packed run, the place in {@link #in} of the next number's first bit. */
    private long bit;

    HybridRuns(ByteBuffer in, int width) {
        this.in = in;
        this.width = Objects.checkIndex(width, Integer.SIZE + 1);
    }

    /** Passes over this many numbers if they are all 1 and lie in one run, as the levels of a column without nulls do. */
    boolean skipOnes(int count) {
        if (left == 0) {
            startRun();
        }
        boolean ones = !packed && repeated == 1 && left >= count;
        left -= ones ? count : 0;
        return ones;
    }

    void read(int[] into, int count) {
        for (int at = 0; at < count; ) {
            if (left == 0) {
                startRun();
            }
            int end = at + (int) Math.min(left, count - at);
            if (packed) {
                unpack(into, at, end);
            } else {
                Arrays.fill(into, at, end, repeated);
            }
            left -= end - at;
            at = end;
        }
    }

    private void unpack(int[] into, int from, int to) {
        long end = bit + (long) width * (to - from);
        if (end > (long) Byte.SIZE * in.limit()) {
            throw new BufferUnderflowException();
        }
        // Eight bytes are read for each number, so the last few need a copy with room after them.
        int first = in.arrayOffset() + (int) (bit >> 3);
        int last = in.arrayOffset() + (int) (end >> 3) + Long.BYTES;
        boolean inPlace = last <= in.array().length;
        byte[] bytes = inPlace ? in.array() : Arrays.copyOfRange(in.array(), first, last);
        int base = inPlace ? first : 0;
        long mask = (1L << width) - 1;
        for (int at = from, place = (int) bit & 7; at < to; at++, place += width) {
            into[at] = (int) ((long) LONGS.get(bytes, base + (place >> 3)) >>> (place & 7) & mask);
        }
        bit = end;
        in.position((int) (end >> 3));
    }

    /** A run starts with its length, whose lowest bit says whether it is packed. Packed numbers come in eights. */
    private void startRun() {
        long header = 0;
        for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
            next = in.get() & 0xFF;
            header |= (next & 0x7FL) << Objects.checkIndex(shift, Integer.SIZE);
        }
        packed = (header & 1) == 1;
        left = packed ? (header >>> 1) * Byte.SIZE : header >>> 1;
        bit = (long) Byte.SIZE * in.position();
        repeated = 0;
        for (int shift = 0; !packed && shift < width; shift += Byte.SIZE) {
            repeated |= (in.get() & 0xFF) << shift;
        }
    }
}
