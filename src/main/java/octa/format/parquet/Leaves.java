package octa.format.parquet;

import octa.format.FormatException;
import octa.format.parquet.Element.Physical;
import octa.format.support.StoredTypes;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;

/** The type of an element that holds values. */
final class Leaves {
    private Leaves() {}

    static DataType type(Element leaf, Physical physical) throws FormatException {
        if (physical == Physical.FIXED_LEN_BYTE_ARRAY && leaf.width() <= 0) {
            throw leaf.invalid("has a fixed length of " + leaf.width());
        }
        if (leaf.annotation() instanceof Annotation.Typed(DataType type)) {
            if (!canHold(physical, leaf.width(), type)) {
                throw leaf.invalid("is declared " + type + " but stored as " + physical);
            }
            return type;
        }
        return switch (physical) {
            case BOOLEAN -> Simple.BOOLEAN;
            case INT32 -> Simple.INT32;
            case INT64 -> Simple.INT64;
            case INT96 -> new DataType.Timestamp(Unit.NANOSECOND, null);
            case FLOAT -> Simple.FLOAT32;
            case DOUBLE -> Simple.FLOAT64;
            case BYTE_ARRAY -> Simple.BINARY;
            case FIXED_LEN_BYTE_ARRAY -> new DataType.FixedSizeBinary(leaf.width());
        };
    }

    private static boolean canHold(Physical physical, int width, DataType type) {
        return switch (type) {
            case Simple.NULL -> true;
            case Simple.UTF8 -> physical == Physical.BYTE_ARRAY;
            case Simple.FLOAT16 -> physical == Physical.FIXED_LEN_BYTE_ARRAY && width == 2;
            case Simple.INT64, Simple.UINT64 -> physical == Physical.INT64;
            case DataType.Timestamp _ -> physical == Physical.INT64;
            case DataType.Time time -> physical == (time.unit() == Unit.MILLISECOND ? Physical.INT32 : Physical.INT64);
            case DataType.Decimal decimal -> holdsDecimals(physical) && StoredTypes.fits(decimal, decimal.bits() / 8);
            default -> physical == Physical.INT32;
        };
    }

    /** Old writers declare more digits than the bytes hold, and pyarrow reads their files. */
    private static boolean holdsDecimals(Physical physical) {
        return switch (physical) {
            case INT32, INT64, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> true;
            case BOOLEAN, INT96, FLOAT, DOUBLE -> false;
        };
    }
}
