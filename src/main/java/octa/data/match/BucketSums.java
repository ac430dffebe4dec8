package octa.data.match;

import java.util.BitSet;
import octa.data.cell.RowHashes;
import octa.data.model.Role;

/**
 * For each of some buckets, the sum of the hashes of the old side's rows less that of the new side's. A sum does not
 * depend on the order of the rows or on how they are divided, and unlike XOR it counts a repeated row each time.
 */
final class BucketSums {
    /** For each few threads, the two halves of each sum next to each other. */
    private final long[][] sums;

    /** {@code buckets} is a power of two. */
    BucketSums(int buckets, int threads) {
        sums = new long[threads][2 * buckets];
    }

    int buckets() {
        return sums[0].length / 2;
    }

    int bucket(long keyHash) {
        return (int) keyHash & (buckets() - 1);
    }

    /** Rows with one key fall into one bucket. */
    void add(int thread, long[] keyHashes, RowHashes rows, int size, Role side) {
        long[] own = sums[thread % sums.length];
        long sign = side == Role.OLD ? 1 : -1;
        int mask = buckets() - 1;
        synchronized (own) {
            for (int row = 0; row < size; row++) {
                int at = 2 * ((int) keyHashes[row] & mask);
                own[at] += sign * rows.high[row];
                own[at + 1] += sign * rows.low[row];
            }
        }
    }

    BitSet differing() {
        var differing = new BitSet();
        for (int at = 0; at < sums[0].length; at++) {
            long sum = 0;
            for (long[] own : sums) {
                sum += own[at];
            }
            if (sum != 0) {
                differing.set(at / 2);
            }
        }
        return differing;
    }
}
