package octa.format.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/** Decodes levels and dictionary indexes many at a time. They are stored as runs of one number, or packed into bits. */
final class HybridRuns {
    private final ByteBuffer in;
    private final int width;
    private long left;
    private boolean packed;
    private int repeated;

    /** Bits that were taken from {@link #in} and not yet used, lowest first. */
    private long bits;

    private int bitCount;

    HybridRuns(ByteBuffer in, int width) {
        this.in = in;
        this.width = Objects.checkIndex(width, Integer.SIZE + 1);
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
        long mask = (1L << width) - 1;
        long held = bits;
        int heldCount = bitCount;
        int position = in.position();
        for (int at = from; at < to; at++) {
            for (; heldCount < width; heldCount += Byte.SIZE) {
                held |= (in.get(position++) & 0xFFL) << heldCount;
            }
            into[at] = (int) (held & mask);
            held >>>= width;
            heldCount -= width;
        }
        in.position(position);
        bits = held;
        bitCount = heldCount;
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
        repeated = 0;
        for (int shift = 0; !packed && shift < width; shift += Byte.SIZE) {
            repeated |= (in.get() & 0xFF) << shift;
        }
    }
}
