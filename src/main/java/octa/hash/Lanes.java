package octa.hash;

import static java.lang.Integer.rotateRight;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Compresses many chunks side by side. Each state word is an array with a lane for each chunk, so every step is a plain
 * loop that the JIT turns into the widest vector instructions there are, and that is still right without any.
 */
final class Lanes {
    static final int COUNT = 256;

    private static final int LEAST_PARENTS = 16;

    /** With its header, each array is then a whole number of vectors long, so that neighbours are aligned alike. */
    private static final int PADDING = 4;

    /** The order in which each round takes the message words. */
    private static final int[][] SCHEDULE = schedule();

    private static final VarHandle TWO_WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final int[][] v = new int[16][COUNT + PADDING];
    private final int[][] m = new int[16][COUNT + PADDING];

    private static int[][] schedule() {
        int[] permutation = {2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8};
        int[][] rounds = new int[CompressionFunction.ROUNDS][16];
        for (int round = 0; round < rounds.length; round++) {
            for (int word = 0; word < 16; word++) {
                rounds[round][word] = round == 0 ? word : rounds[round - 1][permutation[word]];
            }
        }
        return rounds;
    }

    /** {@code chunks} is a power of two, above 1, and every chunk is full. */
    Subtree subtree(byte[] data, int offset, int chunks, long firstChunk) {
        startValues(chunks);
        for (int at = 0; at < CompressionFunction.CHUNK; at += CompressionFunction.BLOCK) {
            transpose(data, offset + at, 0, chunks);
            transpose(data, offset + at + CompressionFunction.BLOCK / 2, 8, chunks);
            // The chunks are aligned to their number, so they share the counter's upper half.
            count(v[12], (int) firstChunk, chunks);
            Arrays.fill(v[13], 0, chunks, (int) (firstChunk >>> 32));
            int start = at == 0 ? CompressionFunction.CHUNK_START : 0;
            compress(
                    chunks,
                    start
                            | (at == CompressionFunction.CHUNK - CompressionFunction.BLOCK
                                    ? CompressionFunction.CHUNK_END
                                    : 0));
        }
        int nodes = chunks;
        for (; nodes / 2 >= LEAST_PARENTS; nodes /= 2) {
            joinPairs(nodes / 2);
        }
        return join(0, nodes);
    }

    private void joinPairs(int parents) {
        for (int word = 0; word < 8; word++) {
            deal(v[word], m[word], m[word + 8], parents);
        }
        startValues(parents);
        Arrays.fill(v[12], 0, parents, 0);
        Arrays.fill(v[13], 0, parents, 0);
        compress(parents, CompressionFunction.PARENT);
    }

    private Subtree join(int first, int nodes) {
        int half = nodes / 2;
        return half == 1
                ? Subtree.parent(value(first), value(first + 1))
                : Subtree.parent(
                        join(first, half).chainingValue(),
                        join(first + half, half).chainingValue());
    }

    private int[] value(int lane) {
        int[] cv = new int[8];
        for (int word = 0; word < 8; word++) {
            cv[word] = v[word][lane];
        }
        return cv;
    }

    private void startValues(int lanes) {
        for (int word = 0; word < 8; word++) {
            Arrays.fill(v[word], 0, lanes, CompressionFunction.IV[word]);
        }
    }

    /** Takes the chaining values in words 0 to 7 and the counters in 12 and 13, and leaves the next values in 0 to 7. */
    private void compress(int lanes, int flags) {
        for (int word = 0; word < 4; word++) {
            Arrays.fill(v[8 + word], 0, lanes, CompressionFunction.IV[word]);
        }
        Arrays.fill(v[14], 0, lanes, CompressionFunction.BLOCK);
        Arrays.fill(v[15], 0, lanes, flags);
        for (int[] order : SCHEDULE) {
            // Four columns, then four diagonals.
            for (int step = 0; step < 8; step++) {
                int a = step & 3;
                int slant = step >> 2;
                mix(
                        v[a],
                        v[4 + ((a + slant) & 3)],
                        v[8 + ((a + 2 * slant) & 3)],
                        v[12 + ((a + 3 * slant) & 3)],
                        m[order[2 * step]],
                        m[order[2 * step + 1]],
                        lanes);
            }
        }
        for (int word = 0; word < 8; word++) {
            xor(v[word], v[word + 8], lanes);
        }
    }

    private static void mix(int[] as, int[] bs, int[] cs, int[] ds, int[] xs, int[] ys, int lanes) {
        for (int i = 0; i < lanes; i++) {
            int b = bs[i];
            int a = as[i] + b + xs[i];
            int d = rotateRight(ds[i] ^ a, 16);
            int c = cs[i] + d;
            b = rotateRight(b ^ c, 12);
            a += b + ys[i];
            d = rotateRight(d ^ a, 8);
            c += d;
            as[i] = a;
            bs[i] = rotateRight(b ^ c, 7);
            cs[i] = c;
            ds[i] = d;
        }
    }

    /** Deals half a block of each chunk to the eight message words from {@code first} on. */
    private void transpose(byte[] data, int offset, int first, int lanes) {
        int[] w0 = m[first], w1 = m[first + 1], w2 = m[first + 2], w3 = m[first + 3];
        int[] w4 = m[first + 4], w5 = m[first + 5], w6 = m[first + 6], w7 = m[first + 7];
        for (int i = 0; i < lanes; i++) {
            int at = offset + i * CompressionFunction.CHUNK;
            // spotless:off
            long pair = (long) TWO_WORDS.get(data, at); w0[i] = (int) pair; w1[i] = (int) (pair >>> 32);
            pair = (long) TWO_WORDS.get(data, at + 8); w2[i] = (int) pair; w3[i] = (int) (pair >>> 32);
            pair = (long) TWO_WORDS.get(data, at + 16); w4[i] = (int) pair; w5[i] = (int) (pair >>> 32);
            pair = (long) TWO_WORDS.get(data, at + 24); w6[i] = (int) pair; w7[i] = (int) (pair >>> 32);
            // spotless:on
        }
    }

    private static void count(int[] counters, int first, int lanes) {
        for (int i = 0; i < lanes; i++) {
            counters[i] = first + i;
        }
    }

    private static void deal(int[] from, int[] even, int[] odd, int pairs) {
        for (int i = 0; i < pairs; i++) {
            even[i] = from[2 * i];
            odd[i] = from[2 * i + 1];
        }
    }

    private static void xor(int[] into, int[] from, int lanes) {
        for (int i = 0; i < lanes; i++) {
            into[i] ^= from[i];
        }
    }
}
