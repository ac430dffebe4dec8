package octa.format.parquet;

import java.nio.ByteBuffer;
import java.util.Objects;
import octa.format.Value;
import octa.format.support.Slice;
import octa.format.support.StoredValues;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** What the stored values of one column chunk stand for. */
final class LeafValues {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    /** A longer dictionary seldom repeats, so its values are not worth keeping. */
    private static final int MAX_KEPT = 1 << 16;

    private final SchemaNode node;
    private final DataType type;
    private @Nullable Dictionary dictionary;
    private @Nullable Value[] kept = new Value[0];

    LeafValues(SchemaNode node, DataType type) {
        this.node = node;
        ConvertedType converted = node.element().getConverted_type();
        this.type = type instanceof DataType.FixedSizeBinary && converted == ConvertedType.INTERVAL
                ? Simple.INTERVAL_MONTH_DAY_NANO
                : converted == ConvertedType.ENUM && type == Simple.BINARY ? Simple.UTF8 : type;
    }

    DataType type() {
        return type;
    }

    boolean holdsText() {
        return type == Simple.UTF8 || type == Simple.LARGE_UTF8 || type == Simple.UTF8_VIEW;
    }

    /** Whether its values are their bytes, as text or binary. */
    boolean holdsStrings() {
        return holdsText()
                || type == Simple.BINARY
                || type == Simple.LARGE_BINARY
                || type == Simple.BINARY_VIEW
                || type instanceof DataType.FixedSizeBinary;
    }

    ColumnDescriptor descriptor() {
        Type physical = node.physical();
        var stored = new PrimitiveType(
                Repetition.OPTIONAL,
                physical == Type.BYTE_ARRAY ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(physical.name()),
                node.element().getType_length(),
                node.name());
        return new ColumnDescriptor(new String[] {node.name()}, stored, node.repetition(), node.definition());
    }

    void setDictionary(Dictionary values) {
        dictionary = values;
        kept = new Value[values.getMaxId() < MAX_KEPT ? values.getMaxId() + 1 : 0];
    }

    Value ofDictionary(int id) {
        Value known = id < kept.length ? kept[id] : null;
        return known != null ? known : decode(id);
    }

    Value ofInt(int value) {
        return ofLong(type == Simple.UINT32 ? Integer.toUnsignedLong(value) : value);
    }

    Value ofLong(long value) {
        return Value.of(value, type);
    }

    /** {@code getBytes} would allocate whatever length the file claims, where a buffer is checked against the page. */
    Value ofBinary(Binary value) {
        ByteBuffer stored = value.toByteBuffer();
        var bytes = new byte[stored.remaining()];
        stored.get(bytes);
        return ofBytes(bytes);
    }

    Value ofBytes(byte[] bytes) {
        if (type == Simple.UTF8) {
            return new Value.Text(bytes);
        }
        return type instanceof DataType.Timestamp ? int96(new Slice(bytes).buffer()) : StoredValues.of(bytes, type);
    }

    private Value decode(int id) {
        Dictionary values = Objects.requireNonNull(dictionary);
        Value value = switch (node.physical()) {
            case BOOLEAN -> new Value.Bool(values.decodeToBoolean(id));
            case INT32 -> ofInt(values.decodeToInt(id));
            case INT64 -> ofLong(values.decodeToLong(id));
            case FLOAT -> new Value.Real(values.decodeToFloat(id), Float.SIZE);
            case DOUBLE -> new Value.Real(values.decodeToDouble(id), Double.SIZE);
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ofBinary(values.decodeToBinary(id));
        };
        if (id < kept.length) {
            kept[id] = value;
        }
        return value;
    }

    /** Spark lets far dates overflow as microseconds, so this does too. */
    static long microseconds(int julianDay, long nanoOfDay) {
        return (julianDay - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + Math.floorDiv(nanoOfDay, 1000);
    }

    /** The nanosecond of the day, and then the Julian day. */
    private static Value int96(ByteBuffer bytes) {
        long nanos = bytes.getLong();
        Value.Timestamp time = Value.Timestamp.of(microseconds(bytes.getInt(), nanos), Unit.MICROSECOND);
        return new Value.Timestamp(time.epochSecond(), time.nano() + Math.floorMod(nanos, 1000));
    }
}
