package octa.content;

import octa.hash.Blake3;

/**
 * How a file is cut up. Both sizes are powers of two, so that each piece is a BLAKE3 subtree.
 *
 * @param segment bytes compared and hashed at a time
 * @param span bytes read by one task, with one request for each copy
 */
public record ChunkSizes(int segment, long span) {
    public static final ChunkSizes DEFAULT = new ChunkSizes(Blake3.SEGMENT, 16 << 20);

    private static final int MAX_SPANS = 1024;

    /** Spans grow with a huge file, so that what is kept for them does not. */
    long spanFor(long size) {
        return Math.max(span, Long.highestOneBit(size / MAX_SPANS) * 2);
    }
}
