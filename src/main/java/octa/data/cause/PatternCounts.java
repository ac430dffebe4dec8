package octa.data.cause;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many rows showed each variant of a pattern, such as each length at which text was cut. It keeps the first variants
 * that it meets. Rows come in the order of their hashes, so one that explains half of them is among the first few.
 */
final class PatternCounts {
    private static final int SLOTS = 512;
    private static final int WITNESSES = 3;

    /** One variant. */
    static final class Count {
        final long key;
        long rows;
        String label = "";

        /** Some different old values. Two values that follow a rule prove nothing, since any two follow one. */
        private final long[] witnesses = new long[WITNESSES];

        private int witnessCount;

        Count(long key) {
            this.key = key;
        }

        void witness(long value) {
            if (witnessCount < WITNESSES
                    && (witnessCount < 1 || witnesses[0] != value)
                    && (witnessCount < 2 || witnesses[1] != value)) {
                witnesses[witnessCount++] = value;
            }
        }

        boolean isVaried() {
            return witnessCount == WITNESSES;
        }
    }

    private @Nullable Count[] slots = {};
    private final Count overflow = new Count(0);
    private int used;

    /** Counts one row. */
    Count add(long key) {
        Count count = find(key);
        count.rows++;
        return count;
    }

    private Count find(long key) {
        if (slots.length == 0) {
            slots = new Count[SLOTS];
        }
        for (int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 40); ; slot++) {
            Count count = slots[slot & (SLOTS - 1)];
            if (count == null) {
                if (4 * used >= SLOTS) {
                    return overflow;
                }
                used++;
                count = new Count(key);
                slots[slot & (SLOTS - 1)] = count;
            }
            if (count.key == key) {
                return count;
            }
        }
    }

    void add(PatternCounts other) {
        List<Count> all = Stream.concat(all(), other.all()).toList();
        Map<Long, Long> rows = all.stream()
                .collect(Collectors.groupingBy(count -> count.key, Collectors.summingLong(count -> count.rows)));
        slots = new Count[0];
        used = 0;
        all.stream()
                .sorted(Comparator.comparingLong(count -> -rows.getOrDefault(count.key, 0L)))
                .forEachOrdered(more -> {
                    Count count = find(more.key);
                    count.rows += more.rows;
                    count.label = more.label;
                    Arrays.stream(more.witnesses, 0, more.witnessCount).forEach(count::witness);
                });
    }

    Stream<Count> all() {
        return Arrays.stream(slots).flatMap(Stream::ofNullable);
    }

    /** Of the variants that pass the test, that with the most rows, and among those the largest key. */
    Optional<Count> commonest(Predicate<Count> convincing) {
        return all().filter(convincing)
                .max(Comparator.<Count>comparingLong(count -> count.rows).thenComparingLong(count -> count.key));
    }
}
