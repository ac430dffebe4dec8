package octa.data.cell;

import java.util.Arrays;
import octa.format.Batch;

/**
 * The 128-bit hash of each row of a batch, built a column at a time. Each cell is added to the row's state, which three
 * Feistel rounds then stir. They lose nothing and are not linear, so cells that change places do not cancel out.
 */
public final class RowHashes {
    public final long[] high = new long[Batch.MAX_ROWS];
    public final long[] low = new long[Batch.MAX_ROWS];

    private final long[] keys;
    private int size;

    public RowHashes(SeededHash hash) {
        keys = hash.keys;
    }

    public void start(int rows) {
        size = rows;
        Arrays.fill(high, 0, rows, 0);
        Arrays.fill(low, 0, rows, 0);
    }

    public void copy(RowHashes other) {
        size = other.size;
        System.arraycopy(other.high, 0, high, 0, size);
        System.arraycopy(other.low, 0, low, 0, size);
    }

    public void add(CellColumn cells) {
        add(cells.words, cells.tags);
    }

    public void add(long[] words, long[] tags) {
        long[] highs = high;
        long[] lows = low;
        long first = keys[0];
        long second = keys[1];
        long third = keys[2];
        for (int row = 0; row < size; row++) {
            long x = highs[row] + words[row];
            long y = lows[row] + tags[row];
            y += SeededHash.fold(x ^ second, first);
            x += SeededHash.fold(y ^ third, second);
            lows[row] = y + SeededHash.fold(x ^ first, third);
            highs[row] = x;
        }
    }
}
