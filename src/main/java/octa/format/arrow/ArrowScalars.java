package octa.format.arrow;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.StoredValues;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;

/** Reads the arrays whose values have no others inside them. */
final class ArrowScalars {
    private static final int VIEW_BYTES = 16;
    private static final int MAX_INLINE_BYTES = 12;

    private ArrowScalars() {}

    /** Takes the array's buffers, after its validity bits. */
    static IntFunction<Value> of(DataType type, BatchBuffers buffers) throws FormatException {
        if (type == Simple.NULL) {
            return _ -> Value.NULL;
        }
        ByteBuffer data = buffers.next();
        return switch (type) {
            case Simple.BOOLEAN -> at -> new Value.Bool(bit(data, at));
            case Simple.INT8 -> at -> new Value.Int(data.get(at));
            case Simple.UINT8 -> at -> new Value.Int(Byte.toUnsignedInt(data.get(at)));
            case Simple.INT16 -> at -> new Value.Int(data.getShort(2 * at));
            case Simple.UINT16 -> at -> new Value.Int(Short.toUnsignedInt(data.getShort(2 * at)));
            case Simple.UINT32 -> at -> new Value.Int(Integer.toUnsignedLong(data.getInt(4 * at)));
            case Simple.INT32, Simple.DATE32 -> at -> Value.of(data.getInt(4 * at), type);
            case DataType.Time time
            when time.unit() == Unit.SECOND || time.unit() == Unit.MILLISECOND ->
                at -> Value.of(data.getInt(4 * at), type);
            case Simple.FLOAT16 -> at -> StoredValues.half(data.getShort(2 * at));
            case Simple.FLOAT32 -> at -> new Value.Real(data.getFloat(4 * at), Float.SIZE);
            case Simple.FLOAT64 -> at -> new Value.Real(data.getDouble(8 * at), Double.SIZE);
            case Simple.INTERVAL_YEAR_MONTH -> at -> new Value.Interval(data.getInt(4 * at), 0, 0);
            case Simple.INTERVAL_DAY_TIME ->
                at -> new Value.Interval(0, data.getInt(8 * at), data.getInt(8 * at + 4) * 1_000_000L);
            case Simple.INTERVAL_MONTH_DAY_NANO ->
                at -> new Value.Interval(data.getInt(16 * at), data.getInt(16 * at + 4), data.getLong(16 * at + 8));
            case DataType.FixedSizeBinary(int width) -> at -> new Value.Bytes(bytes(data, width * at, width));
            case DataType.Decimal decimal -> at -> StoredValues.of(bigEndian(data, at, decimal.bits() / 8), type);
            case Simple.UTF8, Simple.BINARY -> strings(type, offsets(data, false), buffers.next());
            case Simple.LARGE_UTF8, Simple.LARGE_BINARY -> strings(type, offsets(data, true), buffers.next());
            case Simple.UTF8_VIEW, Simple.BINARY_VIEW -> views(type, data, buffers);
            default -> at -> Value.of(data.getLong(8 * at), type);
        };
    }

    static boolean bit(ByteBuffer bits, int at) {
        return ((bits.get(at >> 3) >> (at & 7)) & 1) == 1;
    }

    static IntUnaryOperator offsets(ByteBuffer buffer, boolean large) {
        return large ? at -> Math.toIntExact(buffer.getLong(8 * at)) : at -> buffer.getInt(4 * at);
    }

    private static IntFunction<Value> strings(DataType type, IntUnaryOperator offsets, ByteBuffer data) {
        return at -> {
            int start = offsets.applyAsInt(at);
            return StoredValues.of(bytes(data, start, offsets.applyAsInt(at + 1) - start), type);
        };
    }

    /** A view is a length, and then a short value itself, or a prefix and where the value lies. */
    private static IntFunction<Value> views(DataType type, ByteBuffer views, BatchBuffers buffers)
            throws FormatException {
        List<ByteBuffer> data = new ArrayList<>();
        for (long left = buffers.nextViewBufferCount(); left > 0; left--) {
            data.add(buffers.next());
        }
        return at -> {
            int view = VIEW_BYTES * at;
            int length = views.getInt(view);
            byte[] bytes = length <= MAX_INLINE_BYTES
                    ? bytes(views, view + 4, length)
                    : bytes(data.get(views.getInt(view + 8)), views.getInt(view + 12), length);
            return StoredValues.of(bytes, type);
        };
    }

    private static byte[] bigEndian(ByteBuffer data, int at, int width) {
        byte[] number = new byte[width];
        for (int i = 0; i < width; i++) {
            number[i] = data.get(width * at + (data.order() == ByteOrder.BIG_ENDIAN ? i : width - 1 - i));
        }
        return number;
    }

    private static byte[] bytes(ByteBuffer data, int start, int length) {
        Objects.checkFromIndexSize(start, length, data.limit());
        byte[] bytes = new byte[length];
        data.get(start, bytes);
        return bytes;
    }
}
