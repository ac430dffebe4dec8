package octa.data.cell;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.security.SecureRandom;
import java.util.Arrays;

/** The hashes of one run. Its seeds are new, so no two inputs collide in every run. */
public final class SeededHash {
    private static final int KEYS = 6;

    private final Hasher128 hasher;

    /** Odd multipliers, and numbers to add before multiplying. */
    final long[] keys = new long[KEYS];

    public SeededHash() {
        var random = new SecureRandom();
        hasher = Hashing.xxh3_128(random.nextLong());
        Arrays.setAll(keys, _ -> random.nextLong() | Long.MIN_VALUE | 1);
    }

    /** XXH3. */
    public HashValue128 of(byte[] bytes, int from, int to) {
        return hasher.hashBytesTo128Bits(bytes, from, to - from);
    }

    public long shortOf(byte[] bytes, int from, int to) {
        return hasher.hashBytesToLong(bytes, from, to - from);
    }

    public HashStream128 stream() {
        return hasher.hashStream();
    }

    /** Two numbers as one. */
    public long mix(long one, long other) {
        return fold(fold(one ^ keys[0], keys[1]) ^ other ^ keys[2], keys[3]);
    }

    /** Both halves of the product, so that every bit of the number moves every bit of the result. */
    static long fold(long number, long multiplier) {
        return number * multiplier ^ Math.unsignedMultiplyHigh(number, multiplier);
    }
}
