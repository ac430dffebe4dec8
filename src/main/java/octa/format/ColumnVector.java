package octa.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import octa.format.Value.Origin;
import octa.schema.DataType;
import org.jspecify.annotations.Nullable;

/** The values of one column in a {@link Batch}. Arrays may be longer than the batch, and {@code nulls} is null if there are none. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface ColumnVector {
    Value value(int row);

    /** The values of these rows, in their order. */
    ColumnVector select(int[] rows);

    /** Whatever is stored as a whole number: integers, booleans, dates, times and short decimals. */
    record Longs(DataType type, long[] values, boolean @Nullable [] nulls) implements ColumnVector {
        @Override
        public Value value(int row) {
            return nulls != null && nulls[row] ? Value.NULL : Value.of(values[row], type);
        }

        @Override
        public Longs select(int[] rows) {
            return new Longs(type, pick(values, rows), pick(nulls, rows));
        }
    }

    /** {@code bits} is the stored width. */
    record Doubles(int bits, double[] values, boolean @Nullable [] nulls) implements ColumnVector {
        @Override
        public Value value(int row) {
            return nulls != null && nulls[row] ? Value.NULL : new Value.Real(values[row], bits);
        }

        @Override
        public Doubles select(int[] rows) {
            var picked = new double[rows.length];
            for (int i = 0; i < rows.length; i++) {
                picked[i] = values[rows[i]];
            }
            return new Doubles(bits, picked, pick(nulls, rows));
        }
    }

    /** Stored strings or binary values, as ranges of one array. */
    record Binaries(boolean text, byte[] bytes, int[] starts, int[] ends, boolean @Nullable [] nulls)
            implements ColumnVector {
        @Override
        public Value value(int row) {
            if (nulls != null && nulls[row]) {
                return Value.NULL;
            }
            byte[] copy = Arrays.copyOfRange(bytes, starts[row], ends[row]);
            return text ? new Value.Text(copy) : new Value.Bytes(copy);
        }

        @Override
        public Binaries select(int[] rows) {
            return new Binaries(text, bytes, pick(starts, rows), pick(ends, rows), pick(nulls, rows));
        }
    }

    /** The cells of a text table or a sheet, in UTF-8 and not trimmed. {@code nulls} are those that the user named. */
    record Texts(byte[] bytes, int[] starts, int[] ends, Origin[] origins, boolean @Nullable [] nulls)
            implements ColumnVector {
        @Override
        public Value value(int row) {
            int length = ends[row] - starts[row];
            return (nulls != null && nulls[row]) || (length == 0 && origins[row] == Origin.BARE)
                    ? Value.NULL
                    : new Value.Written(new String(bytes, starts[row], length, UTF_8), origins[row]);
        }

        @Override
        public Texts select(int[] rows) {
            var picked = new Origin[rows.length];
            Arrays.setAll(picked, i -> origins[rows[i]]);
            return new Texts(bytes, pick(starts, rows), pick(ends, rows), picked, pick(nulls, rows));
        }
    }

    /** Places in a dictionary of {@code size} values. Batches that share a dictionary give the same instance. */
    record Indexed(ColumnVector dictionary, int size, int[] ids, boolean @Nullable [] nulls) implements ColumnVector {
        @Override
        public Value value(int row) {
            return nulls != null && nulls[row] ? Value.NULL : dictionary.value(ids[row]);
        }

        @Override
        public Indexed select(int[] rows) {
            return new Indexed(dictionary, size, pick(ids, rows), pick(nulls, rows));
        }
    }

    /** Nested values, and those of a reader that gives a row at a time. */
    record Values(Value[] values) implements ColumnVector {
        @Override
        public Value value(int row) {
            return values[row];
        }

        @Override
        public Values select(int[] rows) {
            var picked = new Value[rows.length];
            Arrays.setAll(picked, i -> values[rows[i]]);
            return new Values(picked);
        }
    }

    /** One value in every row of any batch. */
    static ColumnVector constant(Value value) {
        return new Indexed(new Values(new Value[] {value}), 1, Batch.ZEROS, null);
    }

    /** The first {@code size} values, each after a change. */
    default ColumnVector map(int size, UnaryOperator<Value> change) {
        var changed = new Value[size];
        Arrays.setAll(changed, row -> change.apply(value(row)));
        return new Values(changed);
    }

    static long[] pick(long[] values, int[] rows) {
        var picked = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            picked[i] = values[rows[i]];
        }
        return picked;
    }

    private static int[] pick(int[] values, int[] rows) {
        var picked = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            picked[i] = values[rows[i]];
        }
        return picked;
    }

    private static boolean @Nullable [] pick(boolean @Nullable [] values, int[] rows) {
        if (values == null) {
            return null;
        }
        var picked = new boolean[rows.length];
        for (int i = 0; i < rows.length; i++) {
            picked[i] = values[rows[i]];
        }
        return picked;
    }
}
