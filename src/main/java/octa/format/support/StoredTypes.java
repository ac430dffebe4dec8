package octa.format.support;

import octa.format.FormatException;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.jspecify.annotations.Nullable;

/** Types that several formats describe by the same numbers. */
public final class StoredTypes {
    private static final int DECIMAL128_DIGITS = 38;
    private static final int DECIMAL256_DIGITS = 76;

    private StoredTypes() {}

    /** Null for a width that no integer has. */
    public static @Nullable DataType integer(int bits, boolean signed) {
        return switch (bits) {
            case 8 -> signed ? Simple.INT8 : Simple.UINT8;
            case 16 -> signed ? Simple.INT16 : Simple.UINT16;
            case 32 -> signed ? Simple.INT32 : Simple.UINT32;
            case 64 -> signed ? Simple.INT64 : Simple.UINT64;
            default -> null;
        };
    }

    /** Arrow's choice where a file gives no width. */
    public static DataType.Decimal decimal(int precision, int scale) {
        return new DataType.Decimal(precision <= DECIMAL128_DIGITS ? 128 : 256, precision, scale);
    }

    /** Whether Arrow has the decimal, and a signed number of this many bytes holds all of its digits. */
    public static boolean fits(DataType.Decimal decimal, int bytes) {
        return fits(decimal, bytes, DECIMAL256_DIGITS);
    }

    /** The same, for a format that allows more digits than Arrow. */
    public static boolean fits(DataType.Decimal decimal, int bytes, int maxDigits) {
        double digits = Math.min(maxDigits, Math.log10(2) * (8.0 * bytes - 1));
        return decimal.precision() >= 1
                && decimal.precision() <= digits
                && decimal.scale() >= 0
                && decimal.scale() <= decimal.precision();
    }

    /** By the number that Arrow and Feather give it. */
    public static Unit unit(int number) throws FormatException {
        return switch (number) {
            case 0 -> Unit.SECOND;
            case 1 -> Unit.MILLISECOND;
            case 2 -> Unit.MICROSECOND;
            case 3 -> Unit.NANOSECOND;
            default -> throw Refusals.corrupt("the schema has a time unit that does not exist");
        };
    }
}
