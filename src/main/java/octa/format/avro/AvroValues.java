package octa.format.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.Refusals;
import octa.format.support.StoredValues;
import octa.schema.DataType;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;

/** Decodes the rows of one file. A few bytes can claim any number of values, so all that a row holds is counted. */
final class AvroValues {
    @FunctionalInterface
    private interface Datum {
        Value read(BinaryDecoder in) throws IOException;
    }

    /** Roughly the memory that a value takes. */
    private static final int VALUE_BYTES = 32;

    /** Nulls and empty records take no bytes, so nothing else bounds the time that a file of them takes. */
    private static final long MAX_EMPTY_VALUES = 1 << 24;

    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final long maxRowBytes = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 4);
    private final Datum row;
    private final long valuesOfEmptyRow;
    private long rowBytes;
    private long emptyValues;

    AvroValues(Schema schema) {
        row = datum(schema);
        valuesOfEmptyRow = valuesIfEmpty(schema);
    }

    void expectRows(long count) throws FormatException {
        countEmpty(count, valuesOfEmptyRow);
    }

    Value readRow(BinaryDecoder in) throws IOException {
        rowBytes = 0;
        return row.read(in);
    }

    private Datum datum(Schema schema) {
        DataType scalar = AvroTypes.scalar(schema);
        return switch (schema.getType()) {
            case NULL -> _ -> Value.NULL;
            case BOOLEAN -> in -> new Value.Bool(in.readBoolean());
            case INT, LONG -> in -> Value.of(in.readLong(), scalar);
            case FLOAT -> in -> new Value.Real(in.readFloat(), Float.SIZE);
            case DOUBLE -> in -> new Value.Real(in.readDouble(), Double.SIZE);
            case STRING, BYTES ->
                LogicalTypes.isUuidText(schema)
                        ? in -> uuid(bytes(in, in.readLong()))
                        : in -> StoredValues.of(bytes(in, in.readLong()), scalar);
            case FIXED -> in -> StoredValues.of(bytes(in, schema.getFixedSize()), scalar);
            case ENUM -> {
                List<Value.Text> symbols =
                        schema.getEnumSymbols().stream().map(Value.Text::new).toList();
                yield in -> symbols.get(in.readEnum());
            }
            case UNION -> union(schema.getTypes());
            case RECORD -> record(schema.getFields());
            case ARRAY -> array(schema.getElementType());
            case MAP -> map(datum(schema.getValueType()));
        };
    }

    /** Where two branches could hold equal values, a value is a struct whose one field names its branch. */
    private Datum union(List<Schema> types) {
        Map<String, Long> kinds =
                types.stream().collect(Collectors.groupingBy(AvroValues::kind, Collectors.counting()));
        Map<String, Long> names = types.stream().collect(Collectors.groupingBy(Schema::getName, Collectors.counting()));
        List<Datum> branches = new ArrayList<>();
        for (Schema type : types) {
            Datum value = datum(type);
            List<String> name =
                    List.of(names.getOrDefault(type.getName(), 0L) > 1 ? type.getFullName() : type.getName());
            branches.add(
                    kinds.getOrDefault(kind(type), 0L) > 1
                            ? in -> new Value.Struct(name, List.of(value.read(in)))
                            : value);
        }
        return in -> branches.get(in.readIndex()).read(in);
    }

    /** Values of two kinds are never equal. */
    private static String kind(Schema branch) {
        DataType scalar = AvroTypes.scalar(branch);
        if (scalar instanceof DataType.Timestamp
                || scalar instanceof DataType.Time
                || scalar == DataType.Simple.DATE32) {
            return "time";
        }
        return switch (branch.getType()) {
            case INT, LONG, FLOAT, DOUBLE -> "number";
            case STRING, ENUM, BYTES, FIXED -> scalar instanceof DataType.Decimal ? "number" : "string";
            case RECORD, MAP -> "object";
            default -> branch.getName();
        };
    }

    private Datum record(List<Schema.Field> declared) {
        List<String> names = declared.stream().map(Schema.Field::name).toList();
        List<Datum> fields =
                declared.stream().map(field -> datum(field.schema())).toList();
        return in -> {
            hold(fields.size(), VALUE_BYTES);
            var values = new ArrayList<Value>(fields.size());
            for (Datum field : fields) {
                values.add(field.read(in));
            }
            return new Value.Struct(names, values);
        };
    }

    private Datum array(Schema element) {
        Datum item = datum(element);
        long valuesOfEmptyItem = valuesIfEmpty(element);
        return in -> {
            var items = new ArrayList<Value>();
            for (long count = blockSize(in); count != 0; count = blockSize(in)) {
                countEmpty(count, valuesOfEmptyItem);
                for (long i = 0; i < count; i++) {
                    items.add(item.read(in));
                }
            }
            return new Value.ListOf(items);
        };
    }

    private Datum map(Datum value) {
        return in -> {
            var keys = new ArrayList<Value>();
            var values = new ArrayList<Value>();
            for (long count = blockSize(in); count != 0; count = blockSize(in)) {
                for (long i = 0; i < count; i++) {
                    keys.add(new Value.Text(bytes(in, in.readLong())));
                    values.add(value.read(in));
                }
            }
            return new Value.MapOf(keys, values);
        };
    }

    /** The next count of an array's or a map's items. If it is negative, their length in bytes follows. */
    private long blockSize(BinaryDecoder in) throws IOException {
        long count = in.readLong();
        if (count < 0) {
            in.readLong();
            count = Math.negateExact(count);
        }
        hold(count, VALUE_BYTES);
        return count;
    }

    private byte[] bytes(BinaryDecoder in, long length) throws IOException {
        if (length < 0) {
            throw new EOFException();
        }
        hold(length, 1);
        // The array grows only with the bytes that are really there.
        byte[] bytes = in.inputStream().readNBytes((int) length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    /** The 16 bytes that Parquet stores. Writers do not check the text, so any other stays as it is. */
    private static Value uuid(byte[] stored) {
        String text = new String(stored, ISO_8859_1);
        return UUID_TEXT.matcher(text).matches()
                ? new Value.Bytes(HexFormat.of().parseHex(text.replace("-", "")))
                : new Value.Text(stored);
    }

    private void hold(long count, int bytesEach) throws FormatException {
        if (count > (maxRowBytes - rowBytes) / bytesEach) {
            throw Refusals.tooLarge("a row takes more than " + (maxRowBytes >> 20) + " MiB");
        }
        rowBytes += count * bytesEach;
    }

    private void countEmpty(long count, long valuesEach) throws FormatException {
        if (valuesEach > 0 && count > (MAX_EMPTY_VALUES - emptyValues) / valuesEach) {
            throw Refusals.tooLarge("it holds more than " + MAX_EMPTY_VALUES + " rows or items that take no bytes");
        }
        emptyValues += count * valuesEach;
    }

    /** How many values a type is made of, if it takes no bytes at all; else 0. */
    private static long valuesIfEmpty(Schema type) {
        if (type.getType() != Schema.Type.RECORD) {
            return type.getType() == Schema.Type.NULL
                            || (type.getType() == Schema.Type.FIXED && type.getFixedSize() == 0)
                    ? 1
                    : 0;
        }
        long values = 1;
        for (Schema.Field field : type.getFields()) {
            long inner = valuesIfEmpty(field.schema());
            if (inner == 0) {
                return 0;
            }
            values += inner;
        }
        return values;
    }
}
