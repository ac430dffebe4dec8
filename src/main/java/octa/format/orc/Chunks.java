package octa.format.orc;

import java.nio.ByteBuffer;
import octa.format.FormatException;
import octa.format.support.BlockCodec;
import octa.format.support.Cursor;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.support.Slice;

/** Undoes ORC's compression, which cuts a footer or a stream into chunks that are each compressed or left as they were. */
final class Chunks {
    static final int HEADER_BYTES = 3;

    /** Is told of each larger array before it is allocated. */
    @FunctionalInterface
    interface Memory {
        void reserve(int length) throws FormatException;
    }

    private static final int FIRST_BUFFER = 8 << 10;
    private static final int GROWTH = 8;

    /** The longest footer in blocks of 4 KiB. Each chunk costs a new decoder, even when it holds nothing. */
    private static final int MAX_CHUNKS = 1 << 14;

    private final BlockCodec codec;
    private final int blockSize;
    private final Memory memory;
    private byte[] buffer = new byte[0];

    Chunks(BlockCodec codec, int blockSize, Memory memory) {
        this.codec = codec;
        this.blockSize = blockSize;
        this.memory = memory;
    }

    /** Several chunks are measured before they are kept, so that a footer that is too long is refused in one block of memory. */
    Slice join(Slice stored) throws FormatException {
        if (codec == BlockCodec.NONE) {
            return stored;
        }
        var in = new Cursor(stored, "footer");
        Slice first = next(in);
        if (in.remaining() == 0) {
            return first;
        }
        int length = first.length();
        for (int chunks = 1; in.remaining() > 0; chunks++) {
            if (chunks == MAX_CHUNKS) {
                throw Refusals.tooLarge("the footer has more than " + MAX_CHUNKS + " compressed chunks");
            }
            length = Limits.bytes((long) length + next(in).length(), "footer");
        }
        memory.reserve(length);
        byte[] joined = new byte[length];
        ByteBuffer out = ByteBuffer.wrap(joined);
        for (var again = new Cursor(stored, "footer"); again.remaining() > 0; ) {
            out.put(next(again).buffer());
        }
        return new Slice(joined);
    }

    private Slice next(Cursor in) throws FormatException {
        int header = header(in.take(HEADER_BYTES));
        return plain(header, in.take(header >> 1));
    }

    /** Twice the chunk's length, and one more if it is not compressed. */
    static int header(Slice bytes) {
        return bytes.unsignedByte(0) | bytes.unsignedByte(1) << 8 | bytes.unsignedByte(2) << 16;
    }

    /** Valid until the next call. The buffer grows as needed, since the block size is only what the file claims. */
    Slice plain(int header, Slice chunk) throws FormatException {
        if ((header & 1) == 1) {
            return chunk;
        }
        int length;
        while (buffer.length == 0 || (length = codec.decompress(chunk, buffer)) < 0) {
            if (buffer.length == blockSize) {
                throw Refusals.corrupt(
                        "a chunk does not decompress as " + codec.toString().replace("NATIVE_", ""));
            }
            int larger = Math.min(Math.max(buffer.length * GROWTH, FIRST_BUFFER), blockSize);
            memory.reserve(larger);
            buffer = new byte[larger];
        }
        return new Slice(buffer).part(0, length);
    }
}
