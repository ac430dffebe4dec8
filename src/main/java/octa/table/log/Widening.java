package octa.table.log;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import octa.format.Value;
import octa.schema.DataType;
import octa.schema.DataType.Decimal;
import octa.schema.DataType.FixedSizeBinary;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Time;
import octa.schema.DataType.Timestamp;
import octa.schema.DataType.Unit;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** Which stored types the readers of every table format take for a column's type, and how the values change. */
final class Widening {
    private static final List<DataType> SIGNED = List.of(Simple.INT8, Simple.INT16, Simple.INT32, Simple.INT64);
    private static final List<DataType> UNSIGNED = List.of(Simple.UINT8, Simple.UINT16, Simple.UINT32);
    private static final long SECONDS_PER_DAY = 86_400;

    private Widening() {}

    static boolean allows(DataType stored, DataType declared) {
        if (Types.sameValues(stored, declared)) {
            return true;
        }
        return switch (declared) {
            case Simple.INT8, Simple.INT16, Simple.INT32, Simple.INT64 ->
                SIGNED.subList(0, SIGNED.indexOf(declared)).contains(stored)
                        || UNSIGNED.subList(0, SIGNED.indexOf(declared)).contains(stored);
            case Simple.FLOAT64 -> stored == Simple.FLOAT32;
            // Old writers do not mark their strings as text.
            case Simple.UTF8 -> Types.sameValues(stored, Simple.BINARY);
            case Simple.BINARY -> Types.sameValues(stored, Simple.UTF8) || stored instanceof FixedSizeBinary;
            case Decimal wide ->
                stored instanceof Decimal narrow
                        && narrow.scale() == wide.scale()
                        && narrow.precision() <= wide.precision();
            // Writers differ in the unit and the zone flag: Spark's INT96 has nanoseconds and no zone.
            case Timestamp _ -> stored instanceof Timestamp;
            case Time _ -> stored instanceof Time;
            default -> false;
        };
    }

    /** Which numbers of a stored type the table's narrower one holds. Null if the types are not of one kind. */
    static @Nullable Predicate<BigDecimal> range(DataType stored, DataType declared) {
        if (declared instanceof Decimal narrow && stored instanceof Decimal) {
            return number -> {
                BigDecimal digits = number.stripTrailingZeros();
                return number.signum() == 0
                        || (digits.scale() <= narrow.scale()
                                && digits.precision() - digits.scale() <= narrow.precision() - narrow.scale());
            };
        }
        if (SIGNED.contains(declared) && (UNSIGNED.contains(stored) || stored == Simple.UINT64)) {
            int bits = Byte.SIZE << SIGNED.indexOf(declared);
            return number -> number.toBigInteger().bitLength() < bits;
        }
        return null;
    }

    /** Turns a value that is not null into the table's type. Null if the values need no change. */
    static @Nullable UnaryOperator<Value> conversion(DataType stored, DataType declared) {
        if (Types.sameValues(stored, declared)) {
            return null;
        }
        return switch (declared) {
            case Simple.FLOAT64 ->
                value -> new Value.Real(
                        value instanceof Value.Int whole ? (double) whole.value() : ((Value.Real) value).value(), 64);
            case Simple.UTF8 -> value -> value instanceof Value.Bytes bytes ? new Value.Text(bytes.bytes()) : value;
            case Simple.BINARY -> value -> value instanceof Value.Text text ? new Value.Bytes(text.utf8()) : value;
            case Time time when stored == Simple.INT64 -> value -> Value.time(((Value.Int) value).value(), time.unit());
            case Timestamp _
            when stored == Simple.DATE32 ->
                value -> new Value.Timestamp(((Value.Date) value).epochDay() * SECONDS_PER_DAY, 0);
            case Timestamp time
            when time.unit() == Unit.MICROSECOND && stored instanceof Timestamp was && was.unit() == Unit.NANOSECOND ->
                value -> value instanceof Value.Timestamp(long second, int nano)
                        ? new Value.Timestamp(second, nano - nano % 1000)
                        : value;
            default -> null;
        };
    }
}
