package octa.format.arrow;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import octa.format.ColumnVector;
import octa.format.FormatException;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.apache.arrow.flatbuf.FieldNode;
import org.jspecify.annotations.Nullable;

/** Reads the commonest arrays some rows at a time, without making a value of each cell. */
final class ArrowVectors {
    /** An array of a record batch. */
    @FunctionalInterface
    interface Source {
        ColumnVector slice(int from, int size);
    }

    private final BatchBuffers buffers;
    private final @Nullable ByteBuffer validity;

    /** Takes the array's validity bits. */
    private ArrowVectors(BatchBuffers buffers, FieldNode node) throws FormatException {
        ByteBuffer bits = buffers.next();
        this.buffers = buffers;
        this.validity = node.nullCount() == 0 ? null : bits;
    }

    /** Whether some rows of this type take about as much memory as they do in the file. Lists and views can share their bytes. */
    static boolean isFlat(DataType type) {
        return ArrowArrays.children(type).isEmpty() && type != Simple.UTF8_VIEW && type != Simple.BINARY_VIEW;
    }

    /** Null, and no buffer is taken, for a type that must be read value by value. */
    static @Nullable Source of(DataType type, FieldNode node, BatchBuffers buffers) throws FormatException {
        return switch (type) {
            case Simple.BOOLEAN, Simple.INT32, Simple.DATE32, Simple.INT64 ->
                new ArrowVectors(buffers, node).longs(type);
            case DataType.Timestamp _ -> new ArrowVectors(buffers, node).longs(type);
            case Simple.FLOAT64 -> new ArrowVectors(buffers, node).doubles();
            case Simple.UTF8, Simple.BINARY -> new ArrowVectors(buffers, node).strings(type == Simple.UTF8, false);
            case Simple.LARGE_UTF8, Simple.LARGE_BINARY ->
                new ArrowVectors(buffers, node).strings(type == Simple.LARGE_UTF8, true);
            default -> null;
        };
    }

    private Source longs(DataType type) throws FormatException {
        ByteBuffer data = buffers.next();
        return (from, size) -> {
            var values = new long[size];
            if (type == Simple.BOOLEAN) {
                Arrays.setAll(values, row -> ArrowScalars.bit(data, from + row) ? 1 : 0);
            } else if (type == Simple.INT32 || type == Simple.DATE32) {
                var narrow = new int[size];
                data.asIntBuffer().get(from, narrow);
                for (int row = 0; row < size; row++) {
                    values[row] = narrow[row];
                }
            } else {
                data.asLongBuffer().get(from, values);
            }
            return new ColumnVector.Longs(type, values, nulls(from, size));
        };
    }

    private Source doubles() throws FormatException {
        ByteBuffer data = buffers.next();
        return (from, size) -> {
            var values = new double[size];
            data.asDoubleBuffer().get(from, values);
            return new ColumnVector.Doubles(Double.SIZE, values, nulls(from, size));
        };
    }

    private Source strings(boolean text, boolean large) throws FormatException {
        IntUnaryOperator offsets = ArrowScalars.offsets(buffers.next(), large);
        ByteBuffer data = buffers.next();
        return (from, size) -> {
            var starts = new int[size];
            var ends = new int[size];
            for (int row = 0, start = offsets.applyAsInt(from); row < size; row++) {
                int end = offsets.applyAsInt(from + row + 1);
                starts[row] = data.arrayOffset() + Objects.checkFromToIndex(start, end, data.limit());
                ends[row] = data.arrayOffset() + end;
                start = end;
            }
            return new ColumnVector.Binaries(text, data.array(), starts, ends, nulls(from, size));
        };
    }

    private boolean @Nullable [] nulls(int from, int size) {
        if (validity == null) {
            return null;
        }
        var nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            nulls[row] = !ArrowScalars.bit(validity, from + row);
        }
        return nulls;
    }
}
