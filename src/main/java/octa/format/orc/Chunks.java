package octa.format.orc;

import java.nio.ByteBuffer;
import octa.format.FormatException;
import octa.format.support.BlockCodec;
import octa.format.support.Cursor;
import octa.format.support.FileWindow;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.support.Slice;

/** Undoes ORC's compression, which cuts a footer into chunks that are each compressed or left as they were. */
final class Chunks {
    private static final int FIRST_BUFFER = 8 << 10;
    private static final int GROWTH = 8;

    /** The longest footer in blocks of 4 KiB. Each chunk costs a new decoder, even when it holds nothing. */
    private static final int MAX_CHUNKS = 1 << 14;

    private final BlockCodec codec;
    private final int blockSize;
    private final FileWindow window;
    private byte[] buffer;

    private Chunks(BlockCodec codec, int blockSize, FileWindow window) {
        this.codec = codec;
        this.blockSize = blockSize;
        this.window = window;
        this.buffer = new byte[Math.min(FIRST_BUFFER, blockSize)];
    }

    static Slice decompress(Slice stored, BlockCodec codec, int blockSize, FileWindow window) throws FormatException {
        return codec == BlockCodec.NONE ? stored : new Chunks(codec, blockSize, window).join(stored);
    }

    /** Several chunks are measured before they are kept, so that a footer that is too long is refused in one block of memory. */
    private Slice join(Slice stored) throws FormatException {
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
        window.reserve(length);
        byte[] joined = new byte[length];
        ByteBuffer out = ByteBuffer.wrap(joined);
        for (var again = new Cursor(stored, "footer"); again.remaining() > 0; ) {
            out.put(next(again).buffer());
        }
        return new Slice(joined);
    }

    /** Valid until the next call. The buffer grows as needed, since the block size is only what the file claims. */
    private Slice next(Cursor in) throws FormatException {
        int header = in.unsignedByte() | in.unsignedByte() << 8 | in.unsignedByte() << 16;
        Slice chunk = in.take(header >> 1);
        if ((header & 1) == 1) {
            return chunk;
        }
        int length;
        while ((length = codec.decompress(chunk, buffer)) < 0) {
            if (buffer.length == blockSize) {
                throw in.corrupt("does not decompress as " + codec);
            }
            int larger = Math.min(buffer.length * GROWTH, blockSize);
            window.reserve(larger);
            buffer = new byte[larger];
        }
        return new Slice(buffer).part(0, length);
    }
}
