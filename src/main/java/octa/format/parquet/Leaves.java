package octa.format.parquet;

import java.util.Optional;
import octa.format.FormatException;
import octa.format.support.StoredTypes;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The type of an element that holds values. */
final class Leaves {
    private Leaves() {}

    static DataType type(SchemaNode leaf) throws FormatException {
        SchemaElement element = leaf.element();
        Type physical = leaf.physical();
        LogicalType logical = element.getLogicalType();
        int width = element.getType_length();
        if (physical == Type.FIXED_LEN_BYTE_ARRAY && width <= 0) {
            throw leaf.invalid("has a fixed length of " + width);
        }
        DataType declared = logical != null ? logical(logical) : converted(element);
        if (declared != null) {
            if (!canHold(physical, width, declared)) {
                throw leaf.invalid("is declared " + declared + " but stored as " + physical);
            }
            return declared;
        }
        return switch (physical) {
            case BOOLEAN -> Simple.BOOLEAN;
            case INT32 -> Simple.INT32;
            case INT64 -> Simple.INT64;
            case INT96 -> new DataType.Timestamp(Unit.NANOSECOND, null);
            case FLOAT -> Simple.FLOAT32;
            case DOUBLE -> Simple.FLOAT64;
            case BYTE_ARRAY -> Simple.BINARY;
            case FIXED_LEN_BYTE_ARRAY -> new DataType.FixedSizeBinary(width);
        };
    }

    /** Null for a type that is not known, or that Arrow keeps as bytes: enum, BSON, UUID and geometry. */
    private static @Nullable DataType logical(LogicalType type) {
        return switch (type.getSetField()) {
            case STRING, JSON -> Simple.UTF8;
            case DATE -> Simple.DATE32;
            case UNKNOWN -> Simple.NULL;
            case FLOAT16 -> Simple.FLOAT16;
            case DECIMAL -> StoredTypes.decimal(type.getDECIMAL().precision, type.getDECIMAL().scale);
            case INTEGER -> StoredTypes.integer(type.getINTEGER().bitWidth, type.getINTEGER().isSigned);
            case TIME -> unit(type.getTIME().unit).map(DataType.Time::new).orElse(null);
            case TIMESTAMP ->
                unit(type.getTIMESTAMP().unit)
                        .map(unit -> new DataType.Timestamp(unit, type.getTIMESTAMP().isAdjustedToUTC ? "UTC" : null))
                        .orElse(null);
            case null, default -> null;
        };
    }

    private static Optional<Unit> unit(TimeUnit unit) {
        return switch (unit.getSetField()) {
            case MILLIS -> Optional.of(Unit.MILLISECOND);
            case MICROS -> Optional.of(Unit.MICROSECOND);
            case NANOS -> Optional.of(Unit.NANOSECOND);
            case null -> Optional.empty();
        };
    }

    /** What older writers declare in place of a logical type. */
    private static @Nullable DataType converted(SchemaElement element) {
        return switch (element.getConverted_type()) {
            case UTF8, JSON -> Simple.UTF8;
            case DECIMAL -> StoredTypes.decimal(element.getPrecision(), element.getScale());
            case DATE -> Simple.DATE32;
            case TIME_MILLIS -> new DataType.Time(Unit.MILLISECOND);
            case TIME_MICROS -> new DataType.Time(Unit.MICROSECOND);
            case TIMESTAMP_MILLIS -> new DataType.Timestamp(Unit.MILLISECOND, "UTC");
            case TIMESTAMP_MICROS -> new DataType.Timestamp(Unit.MICROSECOND, "UTC");
            case UINT_8 -> Simple.UINT8;
            case UINT_16 -> Simple.UINT16;
            case UINT_32 -> Simple.UINT32;
            case UINT_64 -> Simple.UINT64;
            case INT_8 -> Simple.INT8;
            case INT_16 -> Simple.INT16;
            case INT_32 -> Simple.INT32;
            case INT_64 -> Simple.INT64;
            case null, default -> null;
        };
    }

    private static boolean canHold(Type physical, int width, DataType type) {
        return switch (type) {
            case Simple.NULL -> true;
            case Simple.UTF8 -> physical == Type.BYTE_ARRAY;
            case Simple.FLOAT16 -> physical == Type.FIXED_LEN_BYTE_ARRAY && width == 2;
            case Simple.INT64, Simple.UINT64 -> physical == Type.INT64;
            case DataType.Timestamp _ -> physical == Type.INT64;
            case DataType.Time time -> physical == (time.unit() == Unit.MILLISECOND ? Type.INT32 : Type.INT64);
            case DataType.Decimal decimal -> holdsDecimals(physical) && StoredTypes.fits(decimal, decimal.bits() / 8);
            default -> physical == Type.INT32;
        };
    }

    /** Old writers declare more digits than the bytes hold. pyarrow reads their files, and {@code MessageType} does not. */
    private static boolean holdsDecimals(Type physical) {
        return switch (physical) {
            case INT32, INT64, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> true;
            case BOOLEAN, INT96, FLOAT, DOUBLE -> false;
        };
    }
}
