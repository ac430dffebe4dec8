package octa.hash;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hashes one segment at a time. An instance has working memory, so it serves one thread. */
public final class Blake3 {
    /** The most that one call takes. Shorter powers of two, down to 1 KiB, are segments too. */
    public static final int SEGMENT = Lanes.COUNT * CompressionFunction.CHUNK;

    /** Below this, setting up the lanes costs more than they save. */
    private static final int LEAST_CHUNKS_FOR_LANES = 32;

    private @Nullable Lanes lanes;

    /**
     * Hashes {@code data[0, length)}, which stands at {@code position} in its input. The position is a multiple of the
     * segment size in use, and only the input's last segment is shorter than that size.
     */
    public Subtree segment(byte[] data, int length, long position) {
        Objects.checkFromIndexSize(0, length, Math.min(data.length, SEGMENT));
        return subtree(data, 0, length, position / CompressionFunction.CHUNK);
    }

    private Subtree subtree(byte[] data, int offset, int length, long firstChunk) {
        if (length <= CompressionFunction.CHUNK) {
            return Subtree.chunk(data, offset, length, firstChunk);
        }
        if (Integer.bitCount(length) == 1 && length >= LEAST_CHUNKS_FOR_LANES * CompressionFunction.CHUNK) {
            if (lanes == null) {
                lanes = new Lanes();
            }
            return lanes.subtree(data, offset, length / CompressionFunction.CHUNK, firstChunk);
        }
        int left = Integer.highestOneBit(length - 1);
        return Subtree.parent(
                subtree(data, offset, left, firstChunk).chainingValue(),
                subtree(data, offset + left, length - left, firstChunk + left / CompressionFunction.CHUNK)
                        .chainingValue());
    }
}
