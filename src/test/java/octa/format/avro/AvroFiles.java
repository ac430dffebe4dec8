package octa.format.avro;

import static octa.format.support.Bytes.ascii;
import static octa.format.support.Bytes.join;
import static octa.format.support.Bytes.varint;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Avro container files without rows. */
public final class AvroFiles {
    static final byte[] MAGIC = ascii("Obj\1");
    static final byte[] SYNC = new byte[16];

    /** Equal types are one named type, so that the library writes a reference from the second use on. */
    private final Map<DataType, Schema> named = new HashMap<>();

    private AvroFiles() {}

    /** Written by Avro's own library. */
    public static byte[] of(List<Column> columns) throws IOException {
        var out = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.setMeta("writer.note", "test");
            writer.create(new AvroFiles().type(new DataType.Struct(columns)), out, SYNC);
        }
        return out.toByteArray();
    }

    /** With any text at all as its schema, in which single quotes stand for double ones. */
    static byte[] withSchema(String json) {
        return join(MAGIC, varint(2), string("avro.schema"), string(json.replace('\'', '"')), varint(0), SYNC);
    }

    static byte[] string(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return join(varint(2L * bytes.length), bytes);
    }

    private Schema type(DataType type) {
        if (named.containsKey(type)) {
            return named.get(type);
        }
        return switch (type) {
            case Simple.NULL -> Schema.create(Schema.Type.NULL);
            case Simple.BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case Simple.INT32 -> Schema.create(Schema.Type.INT);
            case Simple.INT64 -> Schema.create(Schema.Type.LONG);
            case Simple.FLOAT32 -> Schema.create(Schema.Type.FLOAT);
            case Simple.FLOAT64 -> Schema.create(Schema.Type.DOUBLE);
            case Simple.UTF8 -> Schema.create(Schema.Type.STRING);
            case Simple.BINARY -> Schema.create(Schema.Type.BYTES);
            case Simple.DATE32 -> LogicalTypes.date().addToSchema(type(Simple.INT32));
            case DataType.Time time
            when time.unit() == DataType.Unit.MILLISECOND ->
                LogicalTypes.timeMillis().addToSchema(type(Simple.INT32));
            case DataType.Time _ -> LogicalTypes.timeMicros().addToSchema(type(Simple.INT64));
            case DataType.Timestamp time -> timestamp(time).addToSchema(type(Simple.INT64));
            case DataType.Decimal decimal ->
                LogicalTypes.decimal(decimal.precision(), decimal.scale()).addToSchema(type(Simple.BINARY));
            case DataType.ListOf list -> Schema.createArray(type(list.element()));
            case DataType.MapOf map -> Schema.createMap(type(map.value()));
            case DataType.FixedSizeBinary fixed ->
                name(type, Schema.createFixed(nextName(), null, null, fixed.width()));
            case DataType.Dictionary _ -> name(type, Schema.createEnum(nextName(), null, null, List.of("A", "B")));
            case DataType.Struct struct -> {
                List<Schema.Field> fields =
                        struct.fields().stream().map(this::field).toList();
                yield name(type, Schema.createRecord(nextName(), null, null, false, fields));
            }
            default -> throw new IllegalArgumentException("Avro has no " + type);
        };
    }

    /** Two in three are nullable, with null first or last. */
    private Schema.Field field(Column column) {
        Schema type = type(column.type());
        Schema none = type(Simple.NULL);
        int choice = column.type() == Simple.NULL ? 0 : column.name().length() % 3;
        return new Schema.Field(
                column.name(),
                choice == 0 ? type : Schema.createUnion(choice == 1 ? List.of(none, type) : List.of(type, none)));
    }

    private String nextName() {
        return "space" + named.size() % 2 + ".T" + named.size();
    }

    private Schema name(DataType type, Schema schema) {
        named.put(type, schema);
        return schema;
    }

    private static LogicalType timestamp(DataType.Timestamp time) {
        boolean local = time.zone() == null;
        return switch (time.unit()) {
            case SECOND, MILLISECOND -> local ? LogicalTypes.localTimestampMillis() : LogicalTypes.timestampMillis();
            case MICROSECOND -> local ? LogicalTypes.localTimestampMicros() : LogicalTypes.timestampMicros();
            case NANOSECOND -> local ? LogicalTypes.localTimestampNanos() : LogicalTypes.timestampNanos();
        };
    }
}
