package octa.format.parquet;

import java.nio.ByteBuffer;
import java.util.Objects;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.Slice;
import octa.format.support.StoredValues;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Steps through the values of one column chunk, which Parquet's column reader decodes. */
final class LeafCursor extends PrimitiveConverter {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    /** A longer dictionary seldom repeats, so its values are not worth keeping. */
    private static final int MAX_KEPT = 1 << 16;

    private final SchemaNode node;
    private final DataType type;
    private final int definition;
    private final ColumnReader reader;
    private long left;
    private Value current = Value.NULL;
    private @Nullable Dictionary dictionary;
    private @Nullable Value[] kept = new Value[0];

    LeafCursor(SchemaNode node, DataType type, PageReader pages) {
        this.node = node;
        this.type = type;
        this.definition = node.definition();
        this.left = pages.getTotalValueCount();
        Type physical = node.physical();
        var stored = new PrimitiveType(
                Repetition.OPTIONAL,
                physical == Type.BYTE_ARRAY ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(physical.name()),
                node.element().getType_length(),
                node.name());
        var column = new ColumnDescriptor(new String[] {node.name()}, stored, node.repetition(), definition);
        this.reader = new ColumnReaderImpl(column, pages, this, null);
    }

    int definitionLevel() {
        return reader.getCurrentDefinitionLevel();
    }

    /** 0 after the last value. */
    int repetitionLevel() {
        return reader.getCurrentRepetitionLevel();
    }

    Value next() throws FormatException {
        if (--left < 0) {
            throw node.invalid("has fewer values than its rows need");
        }
        int level = reader.getCurrentDefinitionLevel();
        if (level == definition) {
            reader.writeCurrentValueToConverter();
        } else if (level < definition) {
            current = Value.NULL;
        } else {
            throw node.invalid("has a definition level that its type cannot have");
        }
        reader.consume();
        return current;
    }

    void requireEnd() throws FormatException {
        if (left != 0) {
            throw node.invalid("has more values than its rows need");
        }
    }

    @Override
    public boolean hasDictionarySupport() {
        return true;
    }

    @Override
    public void setDictionary(Dictionary values) {
        dictionary = values;
        kept = new Value[values.getMaxId() < MAX_KEPT ? values.getMaxId() + 1 : 0];
    }

    @Override
    public void addValueFromDictionary(int id) {
        Value known = id < kept.length ? kept[id] : null;
        if (known != null) {
            current = known;
            return;
        }
        Dictionary values = Objects.requireNonNull(dictionary);
        switch (node.physical()) {
            case BOOLEAN -> addBoolean(values.decodeToBoolean(id));
            case INT32 -> addInt(values.decodeToInt(id));
            case INT64 -> addLong(values.decodeToLong(id));
            case FLOAT -> addFloat(values.decodeToFloat(id));
            case DOUBLE -> addDouble(values.decodeToDouble(id));
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> addBinary(values.decodeToBinary(id));
        }
        if (id < kept.length) {
            kept[id] = current;
        }
    }

    @Override
    public void addBoolean(boolean value) {
        current = new Value.Bool(value);
    }

    @Override
    public void addInt(int value) {
        addLong(type == Simple.UINT32 ? Integer.toUnsignedLong(value) : value);
    }

    @Override
    public void addLong(long value) {
        current = StoredValues.of(value, type);
    }

    @Override
    public void addFloat(float value) {
        current = new Value.Real(value, Float.SIZE);
    }

    @Override
    public void addDouble(double value) {
        current = new Value.Real(value, Double.SIZE);
    }

    @Override
    public void addBinary(Binary value) {
        byte[] bytes = value.getBytes();
        ConvertedType converted = node.element().getConverted_type();
        if (type == Simple.UTF8 || converted == ConvertedType.ENUM) {
            current = new Value.Text(bytes);
        } else if (type instanceof DataType.Timestamp) {
            current = int96(new Slice(bytes).buffer());
        } else {
            current =
                    StoredValues.of(bytes, converted == ConvertedType.INTERVAL ? Simple.INTERVAL_MONTH_DAY_NANO : type);
        }
    }

    /** The nanosecond of the day, and then the Julian day. */
    private static Value int96(ByteBuffer bytes) {
        Value.Timestamp time = Value.Timestamp.of(bytes.getLong(), Unit.NANOSECOND);
        return new Value.Timestamp(time.epochSecond() + (bytes.getInt() - JULIAN_DAY_OF_1970) * 86_400, time.nano());
    }
}
