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
        int at = 2 * bucket(key, sums.length / 2);
        sums[at] += row.getMostSignificantBits();
        sums[at + 1] += row.getLeastSignificantBits();
        rows++;
        bytes += length;
    }

    synchronized void add(BucketSums other) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += other.sums[i];
        }
        rows += other.rows;
        bytes += other.bytes;
    }

    BitSet differingFrom(BucketSums other) {
        var differing = new BitSet();
        for (int i = 0; i < sums.length; i++) {
            if (sums[i] != other.sums[i]) {
                differing.set(i / 2);
            }
        }
        return differing;
    }

    long rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }
}
