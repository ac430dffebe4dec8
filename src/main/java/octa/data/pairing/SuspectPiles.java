package octa.data.pairing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import octa.data.cell.TokenBuffer;
import octa.storage.io.ByteLog;

/**
 * The rows that may differ, dealt by their keys' hashes onto piles that each fit in memory. A pile is a chain of chunks
 * in one temporary file, each of which starts with the place and length of the one before.
 */
public final class SuspectPiles implements AutoCloseable {
    /** A pile of this size is sorted within the processor's caches. */
    private static final int PILE_BYTES = 4 << 20;

    private static final int MAX_PILES = 2048;
    private static final int MAX_HANDS = 4;
    private static final int LINK = Long.BYTES + Integer.BYTES;
    private static final int SMALLEST_CHUNK = 2 << 10;

    /** The part of a pile that one hand has dealt. */
    private static final class Chain {
        byte[] chunk = {};
        int used = LINK;
        long lastPlace = -1;
        int lastLength;
        long bytes;
    }

    private final ByteLog log = new ByteLog();
    private final Chain[][] hands;
    private final int chunkBytes;
    private final long memory;

    /** {@code memory} bounds the chunks that are being filled, and also each pile that is sorted. */
    public SuspectPiles(long expectedBytes, int threads, long memory) {
        long pile = Math.min(PILE_BYTES, memory / 4);
        int piles = Math.clamp(Long.highestOneBit(2 * expectedBytes / pile), 1, MAX_PILES);
        this.memory = memory;
        this.hands = new Chain[Math.min(threads, MAX_HANDS)][piles];
        this.chunkBytes = (int) Math.max(SMALLEST_CHUNK, memory / hands.length / piles);
        for (Chain[] hand : hands) {
            Arrays.setAll(hand, _ -> new Chain());
        }
    }

    public int count() {
        return hands[0].length;
    }

    /** Deals all the rows in a buffer. Threads with different numbers seldom wait for each other. */
    public void deal(TokenBuffer rows, int thread) {
        Chain[] hand = hands[thread % hands.length];
        synchronized (hand) {
            for (int at = 0; at < rows.length(); ) {
                var row = new Suspect(rows.array(), at);
                add(hand[(int) (row.keyHigh() >>> Integer.SIZE) & (hand.length - 1)], row);
                at += row.length();
            }
        }
    }

    private void add(Chain chain, Suspect row) {
        int length = row.length();
        if (chain.used + length > chunkBytes && chain.used > LINK) {
            flush(chain);
        }
        if (chain.used + length > chain.chunk.length) {
            chain.chunk = Arrays.copyOf(
                    chain.chunk, Math.max(chain.used + length, Math.min(chunkBytes, 4 * (chain.used + length))));
        }
        System.arraycopy(row.bytes(), row.at(), chain.chunk, chain.used, length);
        chain.used += length;
        chain.bytes += length;
        if (chain.used > chunkBytes) {
            flush(chain);
            chain.chunk = new byte[0];
        }
    }

    private void flush(Chain chain) {
        TokenBuffer.LONGS.set(chain.chunk, 0, chain.lastPlace);
        TokenBuffer.INTS.set(chain.chunk, Long.BYTES, chain.lastLength);
        chain.lastPlace = log.append(chain.chunk, 0, chain.used);
        chain.lastLength = chain.used;
        chain.used = LINK;
    }

    /** Gives the rows of one key together, and equal rows among them together. They are valid until {@code space} is used again. */
    void sorted(int pile, TokenBuffer space, Consumer<Suspect> rows) {
        long bytes = Stream.of(hands).mapToLong(hand -> hand[pile].bytes).sum();
        space.setLength(0);
        if (bytes <= memory) {
            read(pile, space, () -> {});
            sortInMemory(space, rows);
            return;
        }
        // One key, or one row, that repeats very often.
        try (var spool = new RowSpool(Suspect.BY_KEY, memory)) {
            read(pile, space, () -> {
                for (int at = 0; at < space.length(); at += new Suspect(space.array(), at).length()) {
                    spool.add(new Suspect(space.array(), at).copy());
                }
                space.setLength(0);
            });
            spool.forEach(rows);
        }
    }

    private void read(int pile, TokenBuffer space, Runnable afterChunk) {
        for (Chain[] hand : hands) {
            Chain chain = hand[pile];
            if (chain.used > LINK) {
                space.append(chain.chunk, LINK, chain.used);
                afterChunk.run();
            }
            chain.chunk = new byte[0];
            long place = chain.lastPlace;
            for (int length = chain.lastLength; place >= 0; ) {
                int start = space.length();
                space.setLength(start + length);
                byte[] bytes = space.array();
                log.read(place, bytes, start, length);
                place = (long) TokenBuffer.LONGS.get(bytes, start);
                int before = (int) TokenBuffer.INTS.get(bytes, start + Long.BYTES);
                System.arraycopy(bytes, start + LINK, bytes, start, length - LINK);
                space.setLength(start + length - LINK);
                length = before;
                afterChunk.run();
            }
        }
    }

    /** Sorts numbers that hold half of a key's hash and the row's place. Rows are compared only where those halves agree. */
    private static void sortInMemory(TokenBuffer space, Consumer<Suspect> rows) {
        byte[] bytes = space.array();
        var order = new long[256];
        int count = 0;
        for (int at = 0; at < space.length(); ) {
            var row = new Suspect(bytes, at);
            order = count == order.length ? Arrays.copyOf(order, 4 * count) : order;
            order[count++] = row.keyLow() << Integer.SIZE | at;
            at += row.length();
        }
        order = byHighHalf(order, count);
        List<Suspect> run = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            run.add(new Suspect(bytes, (int) order[i]));
            if (i + 1 == count || order[i + 1] >> Integer.SIZE != order[i] >> Integer.SIZE) {
                if (run.size() > 2) {
                    run.sort(Suspect.BY_KEY);
                }
                run.forEach(rows);
                run.clear();
            }
        }
    }

    /** A radix sort, which takes a third of the time of the JDK's, since hashes make every comparison a surprise. */
    private static long[] byHighHalf(long[] numbers, int count) {
        int bits = 11;
        long[] from = numbers;
        long[] into = new long[count];
        for (int shift = Integer.SIZE; shift < Long.SIZE; shift += bits) {
            var starts = new int[(1 << bits) + 1];
            for (int i = 0; i < count; i++) {
                starts[((int) (from[i] >>> shift) & ((1 << bits) - 1)) + 1]++;
            }
            for (int digit = 1; digit < starts.length; digit++) {
                starts[digit] += starts[digit - 1];
            }
            for (int i = 0; i < count; i++) {
                into[starts[(int) (from[i] >>> shift) & ((1 << bits) - 1)]++] = from[i];
            }
            long[] sorted = into;
            into = from;
            from = sorted;
        }
        return from;
    }

    @Override
    public void close() {
        log.close();
    }
}
