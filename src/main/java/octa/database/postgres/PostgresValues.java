package octa.database.postgres;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import octa.database.CellDecoder;
import octa.database.ColumnType;
import octa.format.Value;
import org.postgresql.util.ByteConverter;

/** Reads PostgreSQL's binary forms. The driver's own getters would pass through {@code java.sql}'s calendar and zone. */
final class PostgresValues {
    /** PostgreSQL counts from the year 2000. */
    private static final int EPOCH_DAYS = 10_957;

    private static final long EPOCH_SECONDS = EPOCH_DAYS * 86_400L;
    private static final long MICROS = 1_000_000;

    /** A numeric is a count of digits in base 10,000, the weight of the first, a sign and a scale, and then the digits. */
    private static final int NUMERIC_HEADER = 8;

    private static final int BASE = 10_000;
    private static final int BASE_DIGITS = 4;
    private static final int NEGATIVE = 0x4000;
    private static final int NAN = 0xC000;
    private static final int INFINITY = 0xD000;
    private static final int MINUS_INFINITY = 0xF000;

    private PostgresValues() {}

    static short int2(byte[] cell, int at) {
        return ByteConverter.int2(cell, at);
    }

    static int int4(byte[] cell, int at) {
        return ByteConverter.int4(cell, at);
    }

    static long int8(byte[] cell, int at) {
        return ByteConverter.int8(cell, at);
    }

    /** Infinity is the largest count of days, as in files. */
    static long epochDay(byte[] cell) {
        int days = int4(cell, 0);
        return days == Integer.MAX_VALUE
                ? days
                : days == Integer.MIN_VALUE ? -Integer.MAX_VALUE : (long) days + EPOCH_DAYS;
    }

    static long epochMicros(byte[] cell) {
        long micros = int8(cell, 0);
        return micros == Long.MIN_VALUE || micros >= Long.MAX_VALUE - EPOCH_SECONDS * MICROS
                ? CellDecoder.Whole.UNFIT
                : micros + EPOCH_SECONDS * MICROS;
    }

    /** Infinity, or one of the last thirty years before it. */
    static Value farTimestamp(byte[] cell) {
        long micros = int8(cell, 0);
        return micros == Long.MIN_VALUE || micros == Long.MAX_VALUE
                ? new Value.Timestamp(micros, 0)
                : new Value.Timestamp(micros / MICROS + EPOCH_SECONDS, (int) (micros % MICROS) * 1000);
    }

    static Value interval(byte[] cell) {
        long micros = int8(cell, 0);
        int days = int4(cell, 8);
        int months = int4(cell, 12);
        if (micros >= Long.MIN_VALUE / 1000 && micros <= Long.MAX_VALUE / 1000) {
            return new Value.Interval(months, days, micros * 1000);
        }
        // No file can hold these.
        boolean last = micros == Long.MAX_VALUE && days == Integer.MAX_VALUE && months == Integer.MAX_VALUE;
        boolean first = micros == Long.MIN_VALUE && days == Integer.MIN_VALUE && months == Integer.MIN_VALUE;
        return new Value.Text(
                last
                        ? "infinity"
                        : first ? "-infinity" : months + " months " + days + " days " + micros + " microseconds");
    }

    /** A numeric times ten to the power of {@code scale}, if that is a whole number which fits a long. */
    static long unscaled(byte[] cell, int scale) {
        int sign = int2(cell, 4);
        if ((sign & ~NEGATIVE) != 0 || int2(cell, 6) > scale) {
            return CellDecoder.Whole.UNFIT;
        }
        long number = 0;
        int at = NUMERIC_HEADER;
        for (int wanted = (int2(cell, 2) + 1) * BASE_DIGITS + scale; wanted > 0; wanted -= BASE_DIGITS, at += 2) {
            if (number >= Long.MAX_VALUE / BASE) {
                return CellDecoder.Whole.UNFIT;
            }
            int digit = at < cell.length ? int2(cell, at) : 0;
            number = switch (wanted) {
                case 1 -> number * 10 + digit / 1000;
                case 2 -> number * 100 + digit / 100;
                case 3 -> number * 1000 + digit / 10;
                default -> number * BASE + digit;
            };
        }
        return sign == NEGATIVE ? -number : number;
    }

    static Value numeric(byte[] cell) {
        int sign = Short.toUnsignedInt(int2(cell, 4));
        if (sign == NAN || sign == INFINITY || sign == MINUS_INFINITY) {
            return new Value.Real(
                    sign == NAN ? Double.NaN : sign == INFINITY ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY,
                    Double.SIZE);
        }
        int scale = int2(cell, 6);
        long small = scale <= ColumnType.LONG_DIGITS ? unscaled(cell, scale) : CellDecoder.Whole.UNFIT;
        if (small != CellDecoder.Whole.UNFIT) {
            return new Value.Decimal(BigDecimal.valueOf(small, scale));
        }
        int count = (cell.length - NUMERIC_HEADER) / 2;
        BigDecimal number =
                new BigDecimal(digits(cell, 0, count), (count - 1 - int2(cell, 2)) * BASE_DIGITS).setScale(scale);
        return new Value.Decimal(sign == NEGATIVE ? number.negate() : number);
    }

    /** By halves, since a numeric can have 147,455 digits. */
    private static BigInteger digits(byte[] cell, int from, int to) {
        if (to - from <= 1) {
            return BigInteger.valueOf(from == to ? 0 : int2(cell, NUMERIC_HEADER + 2 * from));
        }
        int middle = (from + to) >>> 1;
        return digits(cell, from, middle)
                .multiply(BigInteger.valueOf(BASE).pow(to - middle))
                .add(digits(cell, middle, to));
    }

    /** Lists within lists. An array that does not count from 1 is another value to the server, so it shows where it starts. */
    static Value array(byte[] cell, CellDecoder elements) {
        ByteBuffer in = ByteBuffer.wrap(cell);
        var lengths = new int[in.getInt()];
        // A flag for nulls, and the elements' type.
        in.position(in.position() + 2 * Integer.BYTES);
        List<Value> starts = new ArrayList<>();
        for (int depth = 0; depth < lengths.length; depth++) {
            lengths[depth] = in.getInt();
            starts.add(new Value.Int(in.getInt()));
        }
        Value items = lengths.length == 0 ? new Value.ListOf(List.of()) : items(in, lengths, 0, elements);
        return starts.stream().allMatch(new Value.Int(1)::equals)
                ? items
                : new Value.ListOf(
                        List.of(new Value.Struct(List.of("lower_bounds"), List.of(new Value.ListOf(starts))), items));
    }

    private static Value items(ByteBuffer in, int[] lengths, int depth, CellDecoder elements) {
        if (depth == lengths.length) {
            int length = in.getInt();
            if (length < 0) {
                return Value.NULL;
            }
            var element = new byte[length];
            in.get(element);
            return elements.value(element);
        }
        List<Value> items = new ArrayList<>(lengths[depth]);
        while (items.size() < lengths[depth]) {
            items.add(items(in, lengths, depth + 1, elements));
        }
        return new Value.ListOf(items);
    }
}
