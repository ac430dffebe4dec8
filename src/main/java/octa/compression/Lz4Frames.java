package octa.compression;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import org.apache.commons.codec.digest.XXHash32;

/**
 * Unpacks LZ4 frames into one array. In pyarrow's frames a block refers to the blocks before it. commons-compress then
 * copies 64 KiB for every few bytes that it reads, and the other libraries refuse such frames.
 */
public final class Lz4Frames {
    private static final int MAGIC = 0x184D2204;

    /** The bits of a frame's first byte. */
    private static final int VERSION_AND_DICTIONARY = 0b1100_0001;

    private static final int VERSION_1 = 0b0100_0000;
    private static final int BLOCK_CHECKSUMS = 1 << 4;
    private static final int CONTENT_SIZE = 1 << 3;
    private static final int CONTENT_CHECKSUM = 1 << 2;

    private static final int SHORTEST_MATCH = 4;

    private final ByteBuffer in;
    private final byte[] out;
    private int written;

    private Lz4Frames(ByteBuffer in, byte[] out) {
        this.in = in;
        this.out = out;
    }

    /** Returns the number of bytes written. Frames that are damaged or do not fit fail with a {@link RuntimeException}. */
    public static int decompress(ByteBuffer frames, byte[] into) {
        var reader = new Lz4Frames(frames.order(LITTLE_ENDIAN), into);
        while (frames.hasRemaining()) {
            reader.frame();
        }
        return reader.written;
    }

    private void frame() {
        require(in.getInt() == MAGIC);
        int flags = in.get(in.position());
        require((flags & VERSION_AND_DICTIONARY) == VERSION_1);
        ByteBuffer header = take((flags & CONTENT_SIZE) == 0 ? 2 : 2 + Long.BYTES);
        require(in.get() == (byte) (checksum(header) >> Byte.SIZE));
        int start = written;
        // The highest bit of a block's length marks one that is stored as it is.
        for (int length = in.getInt(); length != 0; length = in.getInt()) {
            ByteBuffer block = take(length & Integer.MAX_VALUE);
            require((flags & BLOCK_CHECKSUMS) == 0 || in.getInt() == checksum(block));
            if (length < 0) {
                literals(block, block.remaining());
            } else {
                sequences(block, start);
            }
        }
        require((flags & CONTENT_CHECKSUM) == 0
                || in.getInt() == checksum(ByteBuffer.wrap(out).slice(start, written - start)));
    }

    /** Each sequence is some bytes as they are, and then, except in the last, a match with earlier bytes of the frame. */
    private void sequences(ByteBuffer block, int frameStart) {
        while (true) {
            int lengths = block.get() & 0xFF;
            literals(block, length(block, lengths >> 4));
            if (!block.hasRemaining()) {
                return;
            }
            int from = written - Short.toUnsignedInt(block.getShort());
            require(from >= frameStart && from < written);
            // A match that overlaps its own copy repeats, so each step can copy twice as much.
            for (int left = Math.addExact(length(block, lengths & 0xF), SHORTEST_MATCH); left > 0; ) {
                int step = Math.min(left, written - from);
                System.arraycopy(out, from, out, written, step);
                written += step;
                left -= step;
            }
        }
    }

    private void literals(ByteBuffer block, int length) {
        block.get(out, written, length);
        written += length;
    }

    /** Four bits that are all set are followed by bytes to add, up to one that is not full. */
    private static int length(ByteBuffer block, int bits) {
        int length = bits;
        for (int more = bits == 0xF ? 0xFF : 0; more == 0xFF; length = Math.addExact(length, more)) {
            more = block.get() & 0xFF;
        }
        return length;
    }

    private ByteBuffer take(int length) {
        ByteBuffer taken = in.slice(in.position(), length).order(LITTLE_ENDIAN);
        in.position(in.position() + length);
        return taken;
    }

    private static int checksum(ByteBuffer bytes) {
        var hash = new XXHash32();
        hash.update(bytes.array(), bytes.arrayOffset(), bytes.limit());
        return (int) hash.getValue();
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw new IllegalArgumentException("not an LZ4 frame");
        }
    }
}
