package octa.data.pairing;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import octa.data.cause.Spread;
import octa.data.cell.CellValue;
import org.jspecify.annotations.Nullable;

/** The rows that only one side has. One thread fills it, and {@link #add(LoneRows)} joins those of many. */
final class LoneRows {
    private static final int SEVERAL = -2;
    private static final int BUCKETS = 256;

    private final PairedTables tables;
    private final RowReading reading;
    private final CellValue cell = new CellValue();
    private Spread[] spreads = {};

    /** Without a key, for each column: the sum of its cells' hashes, and how many of them fell into each bucket. */
    private long[] sums = {};

    private int[][] buckets = {};

    long count;
    long copies;

    /** The part that holds all of them. */
    int part = -1;

    LoneRows(PairedTables tables, RowReading reading) {
        this.tables = tables;
        this.reading = reading;
    }

    private void start() {
        if (spreads.length == 0) {
            spreads = new Spread[tables.plan().compared().size()];
            Arrays.setAll(spreads, _ -> new Spread());
            sums = new long[tables.isKeyed() ? 0 : spreads.length];
            buckets = new int[sums.length][BUCKETS];
        }
    }

    void add(Suspect row) {
        start();
        part = count++ == 0 || part == row.part() ? row.part() : SEVERAL;
        List<@Nullable String> shown = null;
        for (int column = 0, at = row.cells(); column < spreads.length; column++) {
            int end = cell.read(row.bytes(), at);
            if (spreads[column].add(cell)) {
                shown = shown == null ? reading.shown(row) : shown;
                String text = Objects.requireNonNullElse(shown.get(column), "null");
                spreads[column].keep(cell, text);
            }
            if (column < sums.length) {
                long hash = tables.encoding().hash().shortOf(row.bytes(), at, end);
                sums[column] += hash;
                buckets[column][(int) hash & (BUCKETS - 1)]++;
            }
            at = end;
        }
    }

    void add(LoneRows other) {
        copies += other.copies;
        if (other.count == 0) {
            return;
        }
        start();
        part = count == 0 || part == other.part ? other.part : SEVERAL;
        count += other.count;
        for (int column = 0; column < spreads.length; column++) {
            spreads[column].add(other.spreads[column]);
        }
        for (int column = 0; column < sums.length; column++) {
            sums[column] += other.sums[column];
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                buckets[column][bucket] += other.buckets[column][bucket];
            }
        }
    }

    Spread spread(int column) {
        return spreads[column];
    }

    /**
     * Without a key: whether the column has values among the fewer rows that the more rows lack. Rows that were only lost
     * or added then make no column differ.
     */
    boolean differsFrom(LoneRows other, int column) {
        if (count > other.count) {
            return other.differsFrom(this, column);
        }
        if (count == 0 || count == other.count) {
            return count > 0 && sums[column] != other.sums[column];
        }
        return IntStream.range(0, BUCKETS).anyMatch(bucket -> buckets[column][bucket] > other.buckets[column][bucket]);
    }
}
