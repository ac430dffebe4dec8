package octa.data.model;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The rows that differ. They stay in a temporary file, and each is made only when it is asked for. */
@FunctionalInterface
public interface ExampleRows {
    int ALL = Integer.MAX_VALUE;

    /** Up to so many of those that the request kept, in the order of their files. Every kind and column has its turn. */
    List<ExampleRow> shared(int most);

    /** Those of several tables, which also take turns. */
    static ExampleRows of(List<RowDifferences> tables) {
        return most -> {
            long[] counts = tables.stream()
                    .mapToLong(table -> table.examples(most).size())
                    .toArray();
            int[] shares = new int[counts.length];
            long left = Math.min(most, LongStream.of(counts).sum());
            while (left > 0) {
                long open = IntStream.range(0, counts.length)
                        .filter(i -> shares[i] < counts[i])
                        .count();
                long step = Math.max(1, left / open);
                for (int i = 0; i < counts.length; i++) {
                    int more = (int) Math.min(Math.min(step, left), counts[i] - shares[i]);
                    shares[i] += more;
                    left -= more;
                }
            }
            var starts = new TreeMap<Integer, List<ExampleRow>>();
            int size = 0;
            for (int i = 0; i < shares.length; i++) {
                starts.put(size, tables.get(i).examples(shares[i]));
                size += shares[i];
            }
            return lazy(size, index -> {
                var table = Objects.requireNonNull(starts.floorEntry(index));
                return table.getValue().get(index - table.getKey());
            });
        };
    }

    static List<ExampleRow> lazy(int size, IntFunction<ExampleRow> row) {
        return new AbstractList<>() {
            @Override
            public ExampleRow get(int index) {
                return row.apply(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
