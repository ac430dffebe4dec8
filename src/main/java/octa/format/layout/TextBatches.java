package octa.format.layout;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import octa.format.Batch;
import octa.format.BatchConsumer;
import octa.format.ColumnVector;
import octa.format.Value.Origin;
import octa.format.text.Cells;
import octa.format.text.WordSet;
import org.jspecify.annotations.Nullable;

/** Gathers rows of cells into batches. Each batch has arrays of its own, so that another thread can take it. */
final class TextBatches {
    private final int width;
    private final int firstCell;
    private final @Nullable WordSet nullWords;
    private final BatchConsumer consumer;

    /** It starts low, since most text files are small. */
    private int capacity = 16;

    private int size;
    private int length;
    private byte[] bytes = new byte[1 << 10];
    private long[] numbers = {};
    private ColumnVector.Texts[] columns = {};

    TextBatches(int width, int firstCell, List<String> nullValues, BatchConsumer consumer) {
        this.width = width;
        this.firstCell = firstCell;
        this.nullWords = nullValues.isEmpty() ? null : WordSet.exactly(nullValues);
        this.consumer = consumer;
    }

    void add(Cells row) throws IOException {
        if (size == 0) {
            start();
        }
        int count = Math.min(width, row.count() - firstCell);
        int first = Integer.MAX_VALUE;
        int last = 0;
        for (int cell = firstCell; cell < firstCell + count; cell++) {
            if (row.wholeTo(cell) > row.wholeFrom(cell)) {
                first = Math.min(first, row.wholeFrom(cell));
                last = row.wholeTo(cell);
            }
        }
        int shift = copy(row.bytes(), Math.min(first, last), last);
        boolean marked = row.hasMarks();
        for (int column = 0; column < count; column++) {
            int cell = firstCell + column;
            ColumnVector.Texts texts = columns[column];
            if (row.wholeTo(cell) > row.wholeFrom(cell)) {
                texts.starts()[size] = row.wholeFrom(cell) + shift;
                texts.ends()[size] = row.wholeTo(cell) + shift;
            }
            if (marked) {
                texts.origins()[size] = origin(row, cell);
            }
            if (nullWords != null && nullWords.contains(row.bytes(), row.from(cell), row.to(cell))) {
                Objects.requireNonNull(texts.nulls())[size] = true;
            }
        }
        numbers[size++] = row.line();
        if (size == capacity || length >= Batch.FULL_BYTES) {
            flush();
        }
    }

    private static Origin origin(Cells row, int cell) {
        if (row.is(cell, Cells.Mark.QUOTED)) {
            return Origin.QUOTED;
        }
        return row.is(cell, Cells.Mark.LITERAL)
                ? Origin.LITERAL
                : row.is(cell, Cells.Mark.TEXT) ? Origin.STRING : Origin.BARE;
    }

    /** Returns how far the bytes have moved. */
    private int copy(byte[] source, int from, int to) {
        if (to - from > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + to - from, Math.min(Batch.FULL_BYTES, 2 * bytes.length)));
        }
        System.arraycopy(source, from, bytes, length, to - from);
        length += to - from;
        return length - to;
    }

    private void start() {
        capacity = Math.min(4 * capacity, Batch.rowsFor(width, 0));
        numbers = new long[capacity];
        columns = new ColumnVector.Texts[width];
        for (int column = 0; column < width; column++) {
            var origins = new Origin[capacity];
            Arrays.fill(origins, Origin.BARE);
            columns[column] = new ColumnVector.Texts(
                    bytes,
                    new int[capacity],
                    new int[capacity],
                    origins,
                    nullWords == null ? null : new boolean[capacity]);
        }
    }

    void flush() throws IOException {
        if (size == 0) {
            return;
        }
        List<ColumnVector> vectors = new ArrayList<>(width);
        for (ColumnVector.Texts texts : columns) {
            vectors.add(new ColumnVector.Texts(bytes, texts.starts(), texts.ends(), texts.origins(), texts.nulls()));
        }
        // A batch with one very long row is not worth its memory in a queue.
        var batch = new Batch(size, numbers, vectors, length < 2 * Batch.FULL_BYTES);
        bytes = new byte[Math.min(Batch.FULL_BYTES, length + length / 8)];
        size = 0;
        length = 0;
        consumer.batch(batch);
    }
}
