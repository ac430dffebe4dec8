package octa.database;

import com.google.common.primitives.Longs;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import octa.format.ColumnVector;
import octa.format.Value;
import octa.schema.DataType;
import org.jspecify.annotations.Nullable;

/** Turns the bytes that a server sends for a column into values. A null cell is SQL's null. */
public sealed interface CellDecoder {
    /** The bytes of a cell in the cursor's row. */
    default byte @Nullable [] fetch(ResultSet cursor, int column) throws SQLException {
        return cursor.getBytes(column);
    }

    Value value(byte[] cell);

    default ColumnVector vector(byte[] @Nullable [] cells, int size) {
        var values = new Value[size];
        for (int row = 0; row < size; row++) {
            byte[] cell = cells[row];
            values[row] = cell == null ? Value.NULL : value(cell);
        }
        return new ColumnVector.Values(values);
    }

    /** For a type whose values are rare or nested, and so are built one by one. */
    record Boxed(Function<byte[], Value> read) implements CellDecoder {
        @Override
        public Value value(byte[] cell) {
            return read.apply(cell);
        }
    }

    /** For a type whose values nearly all fit a long. {@code read} gives {@link #UNFIT} for the others, and {@code unfit} reads those. */
    record Whole(DataType type, ToLongFunction<byte[]> read, Function<byte[], Value> unfit) implements CellDecoder {
        public static final long UNFIT = Long.MIN_VALUE;

        public Whole(DataType type, ToLongFunction<byte[]> read) {
            this(type, read, _ -> Value.of(UNFIT, type));
        }

        @Override
        public Value value(byte[] cell) {
            long number = read.applyAsLong(cell);
            return number == UNFIT ? unfit.apply(cell) : Value.of(number, type);
        }

        @Override
        public ColumnVector vector(byte[] @Nullable [] cells, int size) {
            var values = new long[size];
            for (int row = 0; row < size; row++) {
                byte[] cell = cells[row];
                values[row] = cell == null ? 0 : read.applyAsLong(cell);
                if (values[row] == UNFIT) {
                    return CellDecoder.super.vector(cells, size);
                }
            }
            return new ColumnVector.Longs(type, values, nulls(cells, size));
        }
    }

    record Floating(int bits, ToDoubleFunction<byte[]> read) implements CellDecoder {
        @Override
        public Value value(byte[] cell) {
            return new Value.Real(read.applyAsDouble(cell), bits);
        }

        @Override
        public ColumnVector vector(byte[] @Nullable [] cells, int size) {
            var values = new double[size];
            for (int row = 0; row < size; row++) {
                byte[] cell = cells[row];
                values[row] = cell == null ? 0 : read.applyAsDouble(cell);
            }
            return new ColumnVector.Doubles(bits, values, nulls(cells, size));
        }
    }

    /** For a driver that gives no bytes of a float. A double holds a shorter one exactly. */
    record DriverDouble(int bits) implements CellDecoder {
        @Override
        public byte @Nullable [] fetch(ResultSet cursor, int column) throws SQLException {
            double number = cursor.getDouble(column);
            return cursor.wasNull() ? null : Longs.toByteArray(Double.doubleToRawLongBits(number));
        }

        @Override
        public Value value(byte[] cell) {
            return floating().value(cell);
        }

        @Override
        public ColumnVector vector(byte[] @Nullable [] cells, int size) {
            return floating().vector(cells, size);
        }

        private Floating floating() {
            return new Floating(bits, cell -> Double.longBitsToDouble(Longs.fromByteArray(cell)));
        }
    }

    /** Text in UTF-8, or binary values. With {@code padded}, spaces at the end are no part of a value. */
    record Bytes(boolean text, boolean padded) implements CellDecoder {
        @Override
        public Value value(byte[] cell) {
            return text ? new Value.Text(Arrays.copyOf(cell, length(cell))) : new Value.Bytes(cell);
        }

        @Override
        public ColumnVector vector(byte[] @Nullable [] cells, int size) {
            var starts = new int[size];
            var ends = new int[size];
            int end = 0;
            for (int row = 0; row < size; row++) {
                byte[] cell = cells[row];
                starts[row] = end;
                end += cell == null ? 0 : length(cell);
                ends[row] = end;
            }
            var bytes = new byte[end];
            for (int row = 0; row < size; row++) {
                byte[] cell = cells[row];
                if (cell != null) {
                    System.arraycopy(cell, 0, bytes, starts[row], ends[row] - starts[row]);
                }
            }
            return new ColumnVector.Binaries(text, bytes, starts, ends, nulls(cells, size));
        }

        private int length(byte[] cell) {
            int length = cell.length;
            while (padded && length > 0 && cell[length - 1] == ' ') {
                length--;
            }
            return length;
        }
    }

    private static boolean @Nullable [] nulls(byte[] @Nullable [] cells, int size) {
        boolean[] nulls = null;
        for (int row = 0; row < size; row++) {
            if (cells[row] == null) {
                nulls = nulls == null ? new boolean[size] : nulls;
                nulls[row] = true;
            }
        }
        return nulls;
    }
}
