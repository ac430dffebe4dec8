package octa.data.match;

import com.dynatrace.hash4j.hashing.HashValue128;
import java.util.BitSet;

/**
 * The sum of the rows' hashes in each of some buckets. A sum does not depend on the order of the rows or on how they are
 * divided, and unlike XOR it counts a repeated row each time.
 */
final class BucketSums {
    /** The two halves of each sum, next to each other. */
    private final long[] sums;

    /** Rows wait here as their bucket and hash. Adding many at once lets their cache misses overlap. */
    private final long[] waiting = new long[3 * 64];

    private int waitingLength;
    private long rows;
    private long bytes;

    /** {@code buckets} is a power of two. */
    BucketSums(int buckets) {
        sums = new long[2 * buckets];
    }

    static int bucket(HashValue128 key, int buckets) {
        return (int) key.getMostSignificantBits() & (buckets - 1);
    }

    /** Rows with one key fall into one bucket. {@code length} is that of the encoded row. */
    void add(HashValue128 key, HashValue128 row, int length) {
        waiting[waitingLength++] = bucket(key, sums.length / 2);
        waiting[waitingLength++] = row.getMostSignificantBits();
        waiting[waitingLength++] = row.getLeastSignificantBits();
        if (waitingLength == waiting.length) {
            flush();
        }
        rows++;
        bytes += length;
    }

    void add(BucketSums other) {
        other.flush();
        for (int i = 0; i < sums.length; i++) {
            sums[i] += other.sums[i];
        }
        rows += other.rows;
        bytes += other.bytes;
    }

    BitSet differingFrom(BucketSums other) {
        flush();
        other.flush();
        var differing = new BitSet();
        for (int i = 0; i < sums.length; i++) {
            if (sums[i] != other.sums[i]) {
                differing.set(i / 2);
            }
        }
        return differing;
    }

    private void flush() {
        for (int i = 0; i < waitingLength; i += 3) {
            int at = 2 * (int) waiting[i];
            sums[at] += waiting[i + 1];
            sums[at + 1] += waiting[i + 2];
        }
        waitingLength = 0;
    }

    long rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }
}
