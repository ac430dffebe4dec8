package octa.format.parquet;

import static octa.format.support.Bytes.ascii;
import static octa.format.support.Bytes.int32;
import static octa.format.support.Bytes.join;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import octa.format.arrow.ArrowFiles;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** Parquet files without rows, written by Parquet's own library. */
public final class ParquetFiles {
    static final byte[] MAGIC = ascii("PAR1");

    private ParquetFiles() {}

    public static byte[] of(List<Column> columns) throws IOException {
        return file(metadata(columns));
    }

    /** As Arrow writes a file: the stored columns, and a note of what they were. */
    public static byte[] of(List<Column> stored, List<Column> original) throws IOException {
        String note = Base64.getEncoder().encodeToString(ArrowFiles.stream(original));
        return file(metadata(stored)
                .setKey_value_metadata(List.of(new KeyValue("pandas"), new KeyValue("ARROW:schema").setValue(note))));
    }

    /** From fields in Parquet's schema language. */
    static FileMetaData metadata(String fields) {
        return metadata(MessageTypeParser.parseMessageType("message m {" + fields + "}"));
    }

    static FileMetaData metadata(List<Column> columns) {
        return metadata(new MessageType("m", fields(columns)));
    }

    static byte[] file(FileMetaData metadata) throws IOException {
        return join(MAGIC, ending(metadata));
    }

    static byte[] ending(FileMetaData metadata) throws IOException {
        var out = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata, out);
        return join(out.toByteArray(), int32(out.size()), MAGIC);
    }

    private static FileMetaData metadata(MessageType schema) {
        var file = new org.apache.parquet.hadoop.metadata.FileMetaData(schema, Map.of(), "test");
        return new ParquetMetadataConverter().toParquetMetadata(1, new ParquetMetadata(file, List.of()));
    }

    private static List<Type> fields(List<Column> columns) {
        return columns.stream()
                .map(column -> field(column.name(), column.type(), Repetition.OPTIONAL))
                .toList();
    }

    private static Type field(String name, DataType type, Repetition repetition) {
        return switch (type) {
            case DataType.Struct struct ->
                Types.buildGroup(repetition)
                        .addFields(fields(struct.fields()).toArray(Type[]::new))
                        .named(name);
            case DataType.ListOf list ->
                Types.list(repetition)
                        .element(field("element", list.element(), Repetition.OPTIONAL))
                        .named(name);
            case DataType.MapOf map ->
                Types.map(repetition)
                        .key(field("key", map.key(), Repetition.REQUIRED))
                        .value(field("value", map.value(), Repetition.OPTIONAL))
                        .named(name);
            case DataType.FixedSizeBinary fixed ->
                Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition)
                        .length(fixed.width())
                        .named(name);
            default ->
                Types.primitive(physical(type), repetition)
                        .length(2)
                        .as(logical(type))
                        .named(name);
        };
    }

    private static PrimitiveTypeName physical(DataType type) {
        return switch (type) {
            case Simple.BOOLEAN -> PrimitiveTypeName.BOOLEAN;
            case Simple.FLOAT16 -> PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
            case Simple.FLOAT32 -> PrimitiveTypeName.FLOAT;
            case Simple.FLOAT64 -> PrimitiveTypeName.DOUBLE;
            case Simple.UTF8, Simple.BINARY -> PrimitiveTypeName.BINARY;
            case Simple.INT64, Simple.UINT64 -> PrimitiveTypeName.INT64;
            case DataType.Timestamp _ -> PrimitiveTypeName.INT64;
            case DataType.Time time when time.unit() != DataType.Unit.MILLISECOND -> PrimitiveTypeName.INT64;
            case DataType.Decimal decimal when decimal.precision() > 9 -> PrimitiveTypeName.BINARY;
            default -> PrimitiveTypeName.INT32;
        };
    }

    private static LogicalTypeAnnotation logical(DataType type) {
        return switch (type) {
            case Simple.NULL -> LogicalTypeAnnotation.unknownType();
            case Simple.UTF8 -> LogicalTypeAnnotation.stringType();
            case Simple.DATE32 -> LogicalTypeAnnotation.dateType();
            case Simple.FLOAT16 -> LogicalTypeAnnotation.float16Type();
            case Simple integer
            when integer.name().contains("INT") ->
                LogicalTypeAnnotation.intType(
                        Integer.parseInt(integer.name().replaceAll("\\D", "")),
                        integer.name().startsWith("INT"));
            case DataType.Decimal decimal -> LogicalTypeAnnotation.decimalType(decimal.scale(), decimal.precision());
            case DataType.Time time -> LogicalTypeAnnotation.timeType(true, unit(time.unit()));
            case DataType.Timestamp time -> LogicalTypeAnnotation.timestampType(time.zone() != null, unit(time.unit()));
            default -> null;
        };
    }

    private static TimeUnit unit(DataType.Unit unit) {
        return TimeUnit.valueOf(unit.name().replace("ECOND", ""));
    }
}
