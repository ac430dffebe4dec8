package octa.format.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import octa.format.ColumnVector;
import octa.format.Value;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads values that are stored one after another, none of them null. Each read fills the arrays of the one before. */
final class PlainValues {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int INT96_BYTES = 12;
    private static final DataType MICROSECONDS = new DataType.Timestamp(Unit.MICROSECOND, null);

    private final Type physical;
    private final int width;
    private final LeafValues values;
    private final DataType type;
    private ByteBuffer in = ByteBuffer.allocate(0);
    private @Nullable HybridRuns runs;
    private int bitsRead;
    private long[] longs = {};
    private double[] doubles = {};
    private int[] starts = {};
    private int[] ends = {};

    PlainValues(SchemaNode node, LeafValues values) {
        this.physical = node.physical();
        this.values = values;
        this.type = values.type();
        this.width = switch (physical) {
            case BOOLEAN -> 0;
            case INT32, FLOAT, BYTE_ARRAY -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> node.element().getType_length();
        };
    }

    void start(ByteBuffer page) {
        in = page;
        runs = null;
        bitsRead = 0;
    }

    /** For booleans, which can also be stored as runs. */
    void startRuns(HybridRuns page) {
        runs = page;
    }

    ColumnVector read(int count) {
        if (count < 0 || (long) count * width > in.remaining()) {
            throw new BufferUnderflowException();
        }
        return switch (physical) {
            case BOOLEAN -> booleans(count);
            case INT32, INT64 -> integers(count);
            case FLOAT, DOUBLE -> floats(count);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> binaries(count);
        };
    }

    private ColumnVector booleans(int count) {
        long[] bits = longs(count);
        if (runs == null) {
            for (int i = 0; i < count; i++, bitsRead++) {
                bits[i] = in.get(in.position() + (bitsRead >> 3)) >> (bitsRead & 7) & 1;
            }
        } else {
            runs.read(ints(count), count);
            Arrays.setAll(bits, i -> i < count && starts[i] != 0 ? 1 : 0);
        }
        return new ColumnVector.Longs(Simple.BOOLEAN, bits, null);
    }

    private ColumnVector integers(int count) {
        long[] numbers = longs(count);
        if (physical == Type.INT64) {
            in.asLongBuffer().get(numbers, 0, count);
        } else {
            int[] narrow = ints(count);
            in.asIntBuffer().get(narrow, 0, count);
            long mask = type == Simple.UINT32 ? 0xFFFFFFFFL : -1;
            for (int i = 0; i < count; i++) {
                numbers[i] = narrow[i] & mask;
            }
        }
        in.position(in.position() + count * width);
        var vector = new ColumnVector.Longs(type, numbers, null);
        // A time can be out of range, which must show here and not to whoever takes the batch.
        return type instanceof DataType.Time ? vector.map(count, value -> value) : vector;
    }

    private ColumnVector floats(int count) {
        doubles = doubles.length < count ? new double[count] : doubles;
        if (physical == Type.DOUBLE) {
            in.asDoubleBuffer().get(doubles, 0, count);
        } else {
            for (int i = 0; i < count; i++) {
                doubles[i] = in.getFloat(in.position() + i * Float.BYTES);
            }
        }
        in.position(in.position() + count * width);
        return new ColumnVector.Doubles(Byte.SIZE * width, doubles, null);
    }

    private ColumnVector binaries(int count) {
        byte[] bytes = in.array();
        int[] from = ints(count);
        int[] to = ends;
        int at = in.arrayOffset() + in.position();
        int limit = in.arrayOffset() + in.limit();
        for (int i = 0; i < count; i++) {
            int length = width;
            if (physical == Type.BYTE_ARRAY) {
                length = (int) INTS.get(bytes, at);
                at += Integer.BYTES;
            }
            if (length < 0 || length > limit - at) {
                throw new BufferUnderflowException();
            }
            from[i] = at;
            at += length;
            to[i] = at;
        }
        in.position(at - in.arrayOffset());
        if (values.holdsStrings()) {
            return new ColumnVector.Binaries(values.holdsText(), bytes, from, to, null);
        }
        if (type instanceof DataType.Decimal
                ? shortDecimals(bytes, count)
                : physical == Type.INT96 && microseconds(bytes, count)) {
            return new ColumnVector.Longs(physical == Type.INT96 ? MICROSECONDS : type, longs, null);
        }
        var others = new Value[count];
        Arrays.setAll(others, i -> values.ofBytes(Arrays.copyOfRange(bytes, from[i], to[i])));
        return new ColumnVector.Values(others);
    }

    /** False if one of these big-endian numbers does not fit a long. */
    private boolean shortDecimals(byte[] bytes, int count) {
        long[] numbers = longs(count);
        for (int i = 0; i < count; i++) {
            if (starts[i] == ends[i]) {
                return false;
            }
            long number = bytes[starts[i]];
            for (int at = starts[i] + 1; at < ends[i]; at++) {
                if (number << Byte.SIZE >> Byte.SIZE != number) {
                    return false;
                }
                number = number << Byte.SIZE | (bytes[at] & 0xFF);
            }
            numbers[i] = number;
        }
        return true;
    }

    /** False if one of these INT96 timestamps has nanoseconds. */
    private boolean microseconds(byte[] bytes, int count) {
        long[] numbers = longs(count);
        ByteBuffer stored = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < count; i++) {
            long nanos = stored.getLong(starts[i]);
            if (nanos % 1000 != 0) {
                return false;
            }
            numbers[i] = LeafValues.microseconds(stored.getInt(starts[i] + Long.BYTES), nanos);
        }
        return true;
    }

    private long[] longs(int count) {
        longs = longs.length < count ? new long[count] : longs;
        return longs;
    }

    private int[] ints(int count) {
        if (starts.length < count) {
            starts = new int[count];
            ends = new int[count];
        }
        return starts;
    }
}
