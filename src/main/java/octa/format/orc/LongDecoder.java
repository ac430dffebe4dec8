package octa.format.orc;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import octa.format.ColumnVector;
import octa.format.Value;
import octa.schema.DataType;
import org.apache.orc.impl.BitFieldReader;
import org.jspecify.annotations.Nullable;

/** A column whose values are whole numbers, or nearly always fit one. */
final class LongDecoder extends ColumnDecoder {
    @FunctionalInterface
    interface Numbers {
        /** The next value that is not null. One that no number of the type stands for is given to {@code odd} instead. */
        long next(Consumer<Value> odd) throws IOException;
    }

    private final DataType type;
    private final Numbers numbers;
    private final Consumer<Value> keepOdd = this::keep;
    private long[] values = new long[0];
    private @Nullable Value odd;
    private final Map<Integer, Value> oddRows = new HashMap<>();

    LongDecoder(@Nullable BitFieldReader present, DataType type, Numbers numbers) {
        super(present);
        this.type = type;
        this.numbers = numbers;
    }

    private void keep(Value value) {
        odd = value;
    }

    @Override
    Value value() throws IOException {
        long number = numbers.next(keepOdd);
        Value value = odd == null ? Value.of(number, type) : odd;
        odd = null;
        return value;
    }

    @Override
    void allocate(int rows) {
        values = new long[rows];
        oddRows.clear();
    }

    @Override
    void fill(int row) throws IOException {
        values[row] = numbers.next(keepOdd);
        if (odd != null) {
            oddRows.put(row, odd);
            odd = null;
        }
    }

    @Override
    ColumnVector vector(int size, boolean @Nullable [] nulls) {
        var longs = new ColumnVector.Longs(type, values, nulls);
        if (oddRows.isEmpty()) {
            return longs;
        }
        var all = new Value[size];
        Arrays.setAll(all, row -> oddRows.containsKey(row) ? oddRows.get(row) : longs.value(row));
        return new ColumnVector.Values(all);
    }
}
