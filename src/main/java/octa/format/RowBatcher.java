package octa.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers rows into batches. Call {@link #flush} after the last row. */
public final class RowBatcher implements RowConsumer {
    private static final int VALUE_BYTES = 32;

    private final BatchConsumer target;
    private final List<Value[]> rows = new ArrayList<>();
    private final long[] numbers = new long[Batch.MAX_ROWS];
    private long bytes;

    public RowBatcher(BatchConsumer target) {
        this.target = target;
    }

    @Override
    public void row(long number, Value[] cells) throws IOException {
        numbers[rows.size()] = number;
        rows.add(cells.clone());
        bytes += bytes(Arrays.asList(cells));
        if (rows.size() == Batch.MAX_ROWS || bytes >= Batch.FULL_BYTES) {
            flush();
        }
    }

    @Override
    public void leftOut(String what, String remedy, String content) {
        target.leftOut(what, remedy, content);
    }

    public void flush() throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        List<ColumnVector> columns = new ArrayList<>();
        for (int column = 0; column < rows.getFirst().length; column++) {
            var values = new Value[rows.size()];
            for (int row = 0; row < values.length; row++) {
                values[row] = rows.get(row)[column];
            }
            columns.add(new ColumnVector.Values(values));
        }
        var batch = new Batch(rows.size(), Arrays.copyOf(numbers, rows.size()), columns, true);
        rows.clear();
        bytes = 0;
        target.batch(batch);
    }

    private static long bytes(List<Value> values) {
        long sum = 0;
        for (Value value : values) {
            sum += VALUE_BYTES
                    + switch (value) {
                        case Value.Text text -> text.utf8().length;
                        case Value.Written text -> text.text().length();
                        case Value.Bytes binary -> binary.bytes().length;
                        case Value.ListOf list -> bytes(list.items());
                        case Value.Struct struct -> bytes(struct.values());
                        case Value.MapOf map -> bytes(map.keys()) + bytes(map.values());
                        default -> 0;
                    };
        }
        return sum;
    }
}
