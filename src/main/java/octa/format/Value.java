package octa.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;

/** One cell, exactly as its file holds it. A value never changes, so it may be kept and shared. */
public sealed interface Value {
    Value NULL = Null.INSTANCE;

    enum Null implements Value {
        INSTANCE;

        @Override
        public String toString() {
            return "null";
        }
    }

    record Bool(boolean value) implements Value {}

    record Int(long value) implements Value {}

    /** An exact number with a fraction, or one that is too long for {@link Int}. */
    record Decimal(BigDecimal value) implements Value {}

    /** {@code bits} is the stored width: 16, 32 or 64. A double holds each of them exactly. */
    record Real(double value, int bits) implements Value {}

    /** A stored string. It stays in UTF-8, so that bytes which do not decode are not lost. */
    @SuppressWarnings("ArrayRecordComponent")
    record Text(byte[] utf8) implements Value {
        public Text(String text) {
            this(text.getBytes(UTF_8));
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Text text && Arrays.equals(utf8, text.utf8);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(utf8);
        }

        @Override
        public String toString() {
            return new String(utf8, UTF_8);
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Bytes(byte[] bytes) implements Value {
        @Override
        public boolean equals(Object other) {
            return other instanceof Bytes that && Arrays.equals(bytes, that.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }

        @Override
        public String toString() {
            return "0x" + HexFormat.of().formatHex(bytes);
        }
    }

    /** Where text without a stored type stands, which limits what it may be read as. */
    enum Origin {
        /** A cell without quotes. Spaces around a number or a date are only layout. */
        BARE,
        QUOTED,
        /** What its file marks as a string, as JSON does. */
        STRING,
        /** What its file marks as a number or a boolean. A number has a decimal point and no separators. */
        LITERAL,
        /** The value of a {@code key=value} folder. */
        FOLDER
    }

    /**
     * Text that has no stored type: a CSV cell, a JSON string or number, or a partition's value.
     *
     * @param text all of it, without quotes or escapes, and not trimmed
     */
    record Written(String text, Origin origin) implements Value {}

    record Date(long epochDay) implements Value {}

    record Time(long nanoOfDay) implements Value {}

    /** A time that has no zone is given as if it were in UTC. {@code nano} is from 0 to 999,999,999. */
    record Timestamp(long epochSecond, int nano) implements Value {
        /** DuckDB and others store infinity as the largest count of microseconds. */
        private static final Timestamp LAST = of(Long.MAX_VALUE, Unit.MICROSECOND);

        private static final Timestamp FIRST = of(-Long.MAX_VALUE, Unit.MICROSECOND);

        public boolean isInfinite() {
            return epochSecond == Long.MAX_VALUE || epochSecond == Long.MIN_VALUE || equals(LAST) || equals(FIRST);
        }

        public static Timestamp of(long count, Unit unit) {
            // Dividing by a constant is several times quicker than by a variable.
            long seconds = switch (unit) {
                case SECOND -> count;
                case MILLISECOND -> Math.floorDiv(count, 1_000L);
                case MICROSECOND -> Math.floorDiv(count, 1_000_000L);
                case NANOSECOND -> Math.floorDiv(count, 1_000_000_000L);
            };
            return new Timestamp(
                    seconds, (int) (count - seconds * perSecond(unit)) * (1_000_000_000 / perSecond(unit)));
        }
    }

    record Duration(long seconds, int nano) implements Value {
        public static Duration of(long count, Unit unit) {
            Timestamp split = Timestamp.of(count, unit);
            return new Duration(split.epochSecond, split.nano);
        }
    }

    record Interval(long months, long days, long nanos) implements Value {}

    record ListOf(List<Value> items) implements Value {}

    /** A struct, or a JSON object. The two lists are of one length. */
    record Struct(List<String> names, List<Value> values) implements Value {}

    /** The two lists are of one length. */
    record MapOf(List<Value> keys, List<Value> values) implements Value {}

    /** What a stored integer stands for. Parquet, Avro and Arrow agree on this. */
    static Value of(long number, DataType type) {
        if (type == Simple.INT64 || type == Simple.INT32) {
            return new Int(number);
        }
        long millisPerDay = 86_400_000;
        return switch (type) {
            case DataType.Timestamp time -> Timestamp.of(number, time.unit());
            case DataType.Decimal decimal -> new Decimal(BigDecimal.valueOf(number, decimal.scale()));
            case DataType.Time time -> time(number, time.unit());
            case DataType.Duration duration -> Duration.of(number, duration.unit());
            case Simple.BOOLEAN -> new Bool(number != 0);
            case Simple.DATE32 -> new Date(number);
            case Simple.DATE64 ->
                number % millisPerDay == 0 ? new Date(number / millisPerDay) : Timestamp.of(number, Unit.MILLISECOND);
            case Simple.UINT64 -> unsigned(number);
            default -> new Int(number);
        };
    }

    /** The number whose 64 bits have no sign. */
    static Value unsigned(long bits) {
        return bits >= 0 ? new Int(bits) : new Decimal(new BigDecimal(Long.toUnsignedString(bits)));
    }

    static Time time(long count, Unit unit) {
        return new Time(Math.multiplyExact(count, 1_000_000_000 / perSecond(unit)));
    }

    private static int perSecond(Unit unit) {
        return switch (unit) {
            case SECOND -> 1;
            case MILLISECOND -> 1_000;
            case MICROSECOND -> 1_000_000;
            case NANOSECOND -> 1_000_000_000;
        };
    }
}
