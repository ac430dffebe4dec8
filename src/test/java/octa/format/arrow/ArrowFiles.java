package octa.format.arrow;

import static octa.format.support.Bytes.ascii;
import static octa.format.support.Bytes.int32;
import static octa.format.support.Bytes.join;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Base64;
import java.util.List;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.MetadataVersion;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Arrow files and streams without rows, written by Arrow's own library. */
public final class ArrowFiles {
    static final byte[] MAGIC = ascii("ARROW1\0\0");

    private ArrowFiles() {}

    public static byte[] stream(List<Column> columns) throws IOException {
        return stream(columns, IpcOption.DEFAULT);
    }

    /** As Arrow 0.14 framed it. */
    public static byte[] oldStream(List<Column> columns) throws IOException {
        return stream(columns, new IpcOption(true, MetadataVersion.V4));
    }

    public static byte[] file(List<Column> columns) throws IOException {
        return join(MAGIC, stream(columns), ending(columns));
    }

    /** pyarrow 25 wrote this, with {@code write_feather(table, path, version=1)}, for a table without rows. */
    public static byte[] featherVersion1() {
        return Base64.getMimeDecoder().decode("""
            RkVBMQAAAAAAAAAAAAAAAAAAAAAAAAAAFAAAAAAAAAAMAAwAAAAAAAQACAAMAAAACAAAAAIAAAAGAAAAiAEAADwBAADYAAAAcAAA
            ADgAAAAEAAAARP///wAAAAQMAAAAEAAAABwAAAABAAAAdAAAAJr+//8AAAADGAAAAAAAAADQ////dP///wAAAAMMAAAAEAAAACAA
            AAABAAAAZAAAAMr+//8AAAADGAAAAAAAAAAEAAQABAAAAKj///8AAAACDAAAABwAAAA0AAAAAgAAAGF0AAAAAAoAFAAHAAAACAAK
            AAAAAAAABBgAAAAAAAAAAAAAAAgADAAHAAgACAAAAAAAAAEEAAAAAwAAAFVUQwAMABQACAAMAAcAEAAMAAAAAAAAAQwAAAAYAAAA
            LAAAAAEAAABjAAoAEgAHAAAACAAKAAAAAAAAARAAAAAAAAAAAAAGAAgABAAGAAAABAAAAND///8AAAALEAAAAAAAAAAIAAAAAAAA
            AAAAAADA////CAAAABwAAAABAAAAcwAAABAAHAAHAAAACAAAAAAAEAAQAAAAAAAAEQgAAAAAAAAACAAAAAAAAAAAAAAACAAMAAQA
            CAAIAAAACAAAABQAAAABAAAAbgAKABAABwAAAAgACgAAAAAAAAYIAAAAAAAAANgBAABGRUEx
            """);
    }

    static byte[] ending(List<Column> columns) throws IOException {
        var out = new ByteArrayOutputStream();
        new WriteChannel(Channels.newChannel(out))
                .write(new ArrowFooter(new Schema(fields(columns)), List.of(), List.of()), false);
        return join(out.toByteArray(), int32(out.size()), ascii("ARROW1"));
    }

    private static byte[] stream(List<Column> columns, IpcOption option) throws IOException {
        var out = new ByteArrayOutputStream();
        MessageSerializer.serialize(new WriteChannel(Channels.newChannel(out)), new Schema(fields(columns)), option);
        return out.toByteArray();
    }

    private static List<Field> fields(List<Column> columns) {
        return columns.stream()
                .map(column -> field(column.name(), column.type()))
                .toList();
    }

    private static Field field(String name, DataType type) {
        if (type instanceof DataType.Dictionary dictionary) {
            var encoding = new DictionaryEncoding(1, false, (ArrowType.Int) type(dictionary.index()));
            return new Field(
                    name, new FieldType(true, type(dictionary.value()), encoding), children(dictionary.value()));
        }
        return new Field(name, FieldType.notNullable(type(type)), children(type));
    }

    private static List<Field> children(DataType type) {
        return switch (type) {
            case DataType.Struct struct -> fields(struct.fields());
            case DataType.Union union -> fields(union.members());
            case DataType.ListOf list -> List.of(field("item", list.element()));
            case DataType.FixedSizeList list -> List.of(field("item", list.element()));
            case DataType.MapOf map ->
                List.of(field(
                        "entries",
                        new DataType.Struct(List.of(new Column("key", map.key()), new Column("value", map.value())))));
            case DataType.RunEndEncoded runs ->
                List.of(field("run_ends", runs.runEnds()), field("values", runs.value()));
            default -> List.of();
        };
    }

    private static ArrowType type(DataType type) {
        return switch (type) {
            case Simple simple -> simple(simple);
            case DataType.FixedSizeBinary fixed -> new ArrowType.FixedSizeBinary(fixed.width());
            case DataType.Decimal decimal ->
                new ArrowType.Decimal(decimal.precision(), decimal.scale(), decimal.bits());
            case DataType.Time time ->
                new ArrowType.Time(unit(time.unit()), time.toString().startsWith("Time32") ? 32 : 64);
            case DataType.Duration duration -> new ArrowType.Duration(unit(duration.unit()));
            case DataType.Timestamp time -> new ArrowType.Timestamp(unit(time.unit()), time.zone());
            case DataType.ListOf list ->
                switch (list.layout()) {
                    case LIST -> new ArrowType.List();
                    case LARGE_LIST -> new ArrowType.LargeList();
                    case LIST_VIEW -> new ArrowType.ListView();
                    case LARGE_LIST_VIEW -> new ArrowType.LargeListView();
                };
            case DataType.FixedSizeList list -> new ArrowType.FixedSizeList(list.size());
            case DataType.MapOf _ -> new ArrowType.Map(false);
            case DataType.Struct _ -> new ArrowType.Struct();
            case DataType.Union union -> new ArrowType.Union(union.dense() ? UnionMode.Dense : UnionMode.Sparse, null);
            case DataType.RunEndEncoded _ -> new ArrowType.RunEndEncoded();
            case DataType.Dictionary _ -> throw new IllegalArgumentException("Arrow has no dictionary of a dictionary");
        };
    }

    private static ArrowType simple(Simple type) {
        return switch (type) {
            case NULL -> new ArrowType.Null();
            case BOOLEAN -> new ArrowType.Bool();
            case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64 ->
                new ArrowType.Int(
                        Integer.parseInt(type.name().replaceAll("\\D", "")),
                        type.name().startsWith("INT"));
            case FLOAT16 -> new ArrowType.FloatingPoint(FloatingPointPrecision.HALF);
            case FLOAT32 -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case FLOAT64 -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DATE32 -> new ArrowType.Date(DateUnit.DAY);
            case DATE64 -> new ArrowType.Date(DateUnit.MILLISECOND);
            case UTF8 -> new ArrowType.Utf8();
            case LARGE_UTF8 -> new ArrowType.LargeUtf8();
            case UTF8_VIEW -> new ArrowType.Utf8View();
            case BINARY -> new ArrowType.Binary();
            case LARGE_BINARY -> new ArrowType.LargeBinary();
            case BINARY_VIEW -> new ArrowType.BinaryView();
            case INTERVAL_YEAR_MONTH -> new ArrowType.Interval(IntervalUnit.YEAR_MONTH);
            case INTERVAL_DAY_TIME -> new ArrowType.Interval(IntervalUnit.DAY_TIME);
            case INTERVAL_MONTH_DAY_NANO -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
        };
    }

    private static TimeUnit unit(DataType.Unit unit) {
        return TimeUnit.valueOf(unit.name());
    }
}
