package octa.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Some rows of a table, by column.
 *
 * @param numbers each row's number, as {@link RowConsumer#row} counts
 * @param lasting false if the reader fills the same arrays again, so that the batch is valid only during the call
 */
@SuppressWarnings("ArrayRecordComponent")
public record Batch(int size, long[] numbers, List<ColumnVector> columns, boolean lasting) {
    /** A column of this many rows stays in the processor's nearest cache. */
    public static final int MAX_ROWS = 1024;

    /** A batch ends once it holds about this much. */
    public static final int FULL_BYTES = 512 << 10;

    static final int[] ZEROS = new int[MAX_ROWS];

    /** What the engine keeps for a cell, beside its bytes. */
    private static final int CELL_BYTES = 32;

    /** How many rows of this many columns and bytes make a batch. */
    public static int rowsFor(int width, long rowBytes) {
        return Math.clamp(FULL_BYTES / Math.max(1, rowBytes + (long) CELL_BYTES * width), 1, MAX_ROWS);
    }

    public Batch with(List<ColumnVector> others) {
        return new Batch(size, numbers, others, lasting);
    }

    /** These rows, which are in their order. */
    public Batch select(int[] rows) {
        if (rows.length == size) {
            return this;
        }
        List<ColumnVector> picked = new ArrayList<>(columns.size());
        columns.forEach(column -> picked.add(column.select(rows)));
        return new Batch(rows.length, ColumnVector.pick(numbers, rows), picked, lasting);
    }

    /** The places of the rows that pass a test. */
    public int[] rowsWhere(IntPredicate test) {
        var rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (test.test(row)) {
                rows[count++] = row;
            }
        }
        return count == size ? rows : Arrays.copyOf(rows, count);
    }

    public Value[] row(int row) {
        var cells = new Value[columns.size()];
        Arrays.setAll(cells, column -> columns.get(column).value(row));
        return cells;
    }
}
