package octa.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import octa.schema.DataType.Unit;
import org.jspecify.annotations.Nullable;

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

    /**
     * Text that has no stored type: a CSV cell, a JSON string or number, or a partition's value.
     *
     * @param text all of it, without quotes or escapes, and not trimmed
     * @param meaning what the text stands for in its file's own notation, such as the exact number of {@code 1.200,5};
     *     null if the reader takes it for text
     */
    record Written(String text, @Nullable Value meaning) implements Value {}

    record Date(long epochDay) implements Value {}

    record Time(long nanoOfDay) implements Value {}

    /** A time that has no zone is given as if it were in UTC. {@code nano} is from 0 to 999,999,999. */
    record Timestamp(long epochSecond, int nano) implements Value {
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
