package octa.format.arrow;

import com.google.flatbuffers.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.support.SchemaCache;
import octa.format.support.Slice;
import octa.format.support.StoredTypes;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.ListLayout;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.jspecify.annotations.Nullable;

/**
 * Decodes Arrow's schema flatbuffer. An extension type counts as its storage type here, and the metadata is
 * little-endian whatever the data is.
 */
public final class ArrowSchemas {
    private final Limits limits = new Limits();

    private ArrowSchemas() {}

    /** A schema message with the prefix that it has in a stream. */
    public static Schema ofFramedMessage(Slice bytes) throws FormatException {
        Frame frame = Frame.of(bytes);
        if (frame == null || frame.length() <= 0 || frame.length() > bytes.length() - frame.offset()) {
            throw damaged();
        }
        return ofMessage(bytes.part(frame.offset(), frame.length()));
    }

    static Schema ofMessage(Slice bytes) throws FormatException {
        return checkingOffsets(() -> {
            Message message = Message.getRootAsMessage(bytes.buffer());
            var schema = new org.apache.arrow.flatbuf.Schema();
            if (message.headerType() != MessageHeader.Schema || message.header(schema) == null) {
                throw Refusals.corrupt("the first Arrow message is not a schema");
            }
            if (message.version() < MetadataVersion.V4) {
                throw Refusals.unsupported("a schema from before Arrow 0.8");
            }
            return new ArrowSchemas().schema(schema, message.version());
        });
    }

    static Schema ofFooter(Slice bytes) throws FormatException {
        return checkingOffsets(() -> {
            Footer footer = Footer.getRootAsFooter(bytes.buffer());
            return new ArrowSchemas().schema(footer.schema(), footer.version());
        });
    }

    /** Java's flatbuffers have no verifier: a wild offset shows as the buffer's own refusal. */
    static Schema checkingOffsets(SchemaCache.Decoder decoder) throws FormatException {
        try {
            return decoder.decode();
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw damaged();
        }
    }

    static FormatException damaged() {
        return Refusals.corrupt("the Arrow schema is malformed");
    }

    private Schema schema(org.apache.arrow.flatbuf.@Nullable Schema schema, short version) throws FormatException {
        if (version > MetadataVersion.V5) {
            throw Refusals.unsupported("a version of Arrow's metadata after V5");
        }
        if (schema == null || schema.fieldsVector() == null || schema.fieldsLength() < 0) {
            throw damaged();
        }
        var columns = new ArrayList<Column>();
        for (int i = 0; i < schema.fieldsLength(); i++) {
            columns.add(column(schema.fields(i), 0));
        }
        return new Schema(columns);
    }

    private Column column(Field field, int depth) throws FormatException {
        ByteBuffer name = field.nameAsByteBuffer();
        return limits.column(name == null ? "" : limits.name(name), type(field, depth));
    }

    private DataType type(Field field, int depth) throws FormatException {
        limits.enter(depth);
        DataType values = values(field, depth + 1);
        DictionaryEncoding dictionary = field.dictionary();
        if (dictionary == null) {
            return values;
        }
        Int index = dictionary.indexType();
        return new DataType.Dictionary(index == null ? Simple.INT32 : integer(index), values);
    }

    private DataType values(Field field, int inner) throws FormatException {
        return switch (field.typeType()) {
            case Type.NONE -> throw damaged();
            case Type.Null -> Simple.NULL;
            case Type.Bool -> Simple.BOOLEAN;
            case Type.Int -> integer(details(field, new Int()));
            case Type.FloatingPoint -> floating(details(field, new FloatingPoint()));
            case Type.Decimal -> decimal(details(field, new Decimal()));
            case Type.Utf8 -> Simple.UTF8;
            case Type.LargeUtf8 -> Simple.LARGE_UTF8;
            case Type.Utf8View -> Simple.UTF8_VIEW;
            case Type.Binary -> Simple.BINARY;
            case Type.LargeBinary -> Simple.LARGE_BINARY;
            case Type.BinaryView -> Simple.BINARY_VIEW;
            case Type.FixedSizeBinary ->
                new DataType.FixedSizeBinary(
                        size(details(field, new FixedSizeBinary()).byteWidth()));
            case Type.Date -> details(field, new Date()).unit() == DateUnit.DAY ? Simple.DATE32 : Simple.DATE64;
            case Type.Time ->
                new DataType.Time(StoredTypes.unit(details(field, new Time()).unit()));
            case Type.Timestamp -> timestamp(details(field, new Timestamp()));
            case Type.Duration ->
                new DataType.Duration(
                        StoredTypes.unit(details(field, new Duration()).unit()));
            case Type.Interval -> interval(details(field, new Interval()));
            case Type.List -> list(ListLayout.LIST, field, inner);
            case Type.LargeList -> list(ListLayout.LARGE_LIST, field, inner);
            case Type.ListView -> list(ListLayout.LIST_VIEW, field, inner);
            case Type.LargeListView -> list(ListLayout.LARGE_LIST_VIEW, field, inner);
            case Type.FixedSizeList ->
                new DataType.FixedSizeList(
                        type(child(field, 0, 1), inner),
                        size(details(field, new FixedSizeList()).listSize()));
            case Type.Map -> map(child(field, 0, 1), inner);
            case Type.Struct_ -> new DataType.Struct(children(field, inner));
            case Type.Union ->
                new DataType.Union(details(field, new Union()).mode() == UnionMode.Dense, children(field, inner));
            case Type.RunEndEncoded ->
                new DataType.RunEndEncoded(type(child(field, 0, 2), inner), type(child(field, 1, 2), inner));
            default -> throw Refusals.unsupported("Arrow's type number " + Byte.toUnsignedInt(field.typeType()));
        };
    }

    private DataType list(ListLayout layout, Field field, int depth) throws FormatException {
        return new DataType.ListOf(layout, type(child(field, 0, 1), depth));
    }

    private DataType map(Field entries, int depth) throws FormatException {
        return new DataType.MapOf(type(child(entries, 0, 2), depth), type(child(entries, 1, 2), depth));
    }

    private List<Column> children(Field field, int depth) throws FormatException {
        var children = new ArrayList<Column>();
        for (int i = 0; i < size(field.childrenLength()); i++) {
            children.add(column(field.children(i), depth));
        }
        return children;
    }

    private static Field child(Field field, int index, int count) throws FormatException {
        if (field.childrenLength() != count) {
            throw damaged();
        }
        return field.children(index);
    }

    private static <T extends Table> T details(Field field, T empty) throws FormatException {
        if (field.type(empty) == null) {
            throw damaged();
        }
        return empty;
    }

    private static int size(int declared) throws FormatException {
        if (declared < 0) {
            throw damaged();
        }
        return declared;
    }

    private static DataType integer(Int details) throws FormatException {
        DataType type = StoredTypes.integer(details.bitWidth(), details.isSigned());
        if (type == null) {
            throw damaged();
        }
        return type;
    }

    private static DataType floating(FloatingPoint details) throws FormatException {
        return switch (details.precision()) {
            case Precision.HALF -> Simple.FLOAT16;
            case Precision.SINGLE -> Simple.FLOAT32;
            case Precision.DOUBLE -> Simple.FLOAT64;
            default -> throw damaged();
        };
    }

    private static DataType decimal(Decimal details) throws FormatException {
        int bits = details.bitWidth();
        boolean known = bits == 32 || bits == 64 || bits == 128 || bits == 256;
        // Arrow alone allows any scale.
        if (!known || !StoredTypes.fits(new DataType.Decimal(bits, details.precision(), 0), bits / 8)) {
            throw damaged();
        }
        return new DataType.Decimal(bits, details.precision(), details.scale());
    }

    private DataType timestamp(Timestamp details) throws FormatException {
        ByteBuffer zone = details.timezoneAsByteBuffer();
        return new DataType.Timestamp(
                StoredTypes.unit(details.unit()), zone == null || !zone.hasRemaining() ? null : limits.name(zone));
    }

    private static DataType interval(Interval details) throws FormatException {
        return switch (details.unit()) {
            case IntervalUnit.YEAR_MONTH -> Simple.INTERVAL_YEAR_MONTH;
            case IntervalUnit.DAY_TIME -> Simple.INTERVAL_DAY_TIME;
            case IntervalUnit.MONTH_DAY_NANO -> Simple.INTERVAL_MONTH_DAY_NANO;
            default -> throw damaged();
        };
    }
}
