package octa.schema;

import java.util.List;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/** Which values a type can hold. */
public final class TypeRange {
    /** The digits before the point and after it of an exact number, and whether it may be negative. */
    private record Digits(double whole, int scale, boolean signed) {}

    private static final double DIGITS_PER_BIT = Math.log10(2);

    private TypeRange() {}

    /** Whether some value of the old type has no equal in the new one. Text is taken to hold anything. */
    public static boolean isNarrower(DataType encodedOlder, DataType encodedNewer) {
        DataType older = Types.plain(encodedOlder);
        DataType newer = Types.plain(encodedNewer);
        if (older.equals(newer) || older == Simple.NULL || newer == Simple.UTF8 || newer == Simple.BINARY) {
            return false;
        }
        Digits was = digits(older);
        Digits now = digits(newer);
        if (was != null && now != null) {
            return now.whole < was.whole || now.scale < was.scale || (was.signed && !now.signed);
        }
        if (floatBits(newer) > 0 && (was != null || floatBits(older) > 0)) {
            // A decimal can be told again from a float that has more digits than it has.
            return was == null
                    ? floatBits(newer) < floatBits(older)
                    : was.whole + was.scale > (floatBits(newer) - 1) * DIGITS_PER_BIT;
        }
        DataType element = Types.element(older);
        DataType newElement = Types.element(newer);
        if (element != null && newElement != null) {
            return isNarrower(element, newElement);
        }
        return switch (older) {
            case Simple.DATE32, Simple.DATE64 ->
                newer != Simple.DATE32 && newer != Simple.DATE64 && !(newer instanceof DataType.Timestamp);
            case DataType.Timestamp time ->
                !(newer instanceof DataType.Timestamp other) || other.unit().compareTo(time.unit()) < 0;
            case DataType.Time time ->
                !(newer instanceof DataType.Time other) || other.unit().compareTo(time.unit()) < 0;
            case DataType.Duration time ->
                !(newer instanceof DataType.Duration other) || other.unit().compareTo(time.unit()) < 0;
            case DataType.Struct struct
            when newer instanceof DataType.Struct ->
                struct.fields().stream().anyMatch(field -> isNarrower(field.type(), Types.field(newer, field.name())));
            case DataType.MapOf map
            when newer instanceof DataType.MapOf other ->
                isNarrower(map.key(), other.key()) || isNarrower(map.value(), other.value());
            case Simple.BOOLEAN -> now == null;
            default -> true;
        };
    }

    private static @Nullable Digits digits(DataType type) {
        int signed = List.of(Simple.INT8, Simple.INT16, Simple.INT32, Simple.INT64)
                .indexOf(type instanceof Simple simple ? simple : Simple.NULL);
        int unsigned = List.of(Simple.UINT8, Simple.UINT16, Simple.UINT32, Simple.UINT64)
                .indexOf(type instanceof Simple simple ? simple : Simple.NULL);
        if (signed >= 0 || unsigned >= 0) {
            return new Digits((signed >= 0 ? (8 << signed) - 1 : 8 << unsigned) * DIGITS_PER_BIT, 0, signed >= 0);
        }
        return type instanceof DataType.Decimal decimal
                ? new Digits(decimal.precision() - decimal.scale(), decimal.scale(), true)
                : null;
    }

    /** The bits of a float's digits; 0 for any other type. */
    private static int floatBits(DataType type) {
        return type == Simple.FLOAT64 ? 53 : type == Simple.FLOAT32 ? 24 : type == Simple.FLOAT16 ? 11 : 0;
    }
}
