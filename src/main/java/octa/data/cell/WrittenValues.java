package octa.data.cell;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.format.Value;
import org.jspecify.annotations.Nullable;

/** Reads text as a stored type, but only where nothing is lost. */
final class WrittenValues {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,1100}(\\.\\d{0,1100})?|\\.\\d{1,1100})([eE][+-]?\\d{1,6})?");
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final String CLOCK = "(\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern INSTANT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ]" + CLOCK + " ?(?:Z|UTC|([+-]\\d\\d(?::?\\d\\d)?))?)?");

    private static final Pattern EQUAL_DAY_AND_MONTH = Pattern.compile("\\s*0?(\\d\\d?)\\D0?\\1\\D");

    /** A double keeps any number of this many digits apart from all others. */
    private static final int SAFE_DOUBLE_DIGITS = 15;

    private WrittenValues() {}

    /** Null if the text is not a value of this kind. */
    static @Nullable Value as(ValueKind kind, Value.Written cell) {
        Value meaning = meaning(cell);
        String text = cell.text();
        try {
            return switch (kind) {
                case BOOLEAN -> meaning instanceof Value.Bool ? meaning : bool(text);
                case EXACT_NUMBER -> number(text, meaning);
                case FLOAT64 -> asFloat(number(text, meaning), Double.SIZE);
                case FLOAT32 -> asFloat(number(text, meaning), Float.SIZE);
                case FLOAT16 -> asFloat(number(text, meaning), Short.SIZE);
                case INSTANT ->
                    meaning instanceof Value.Date || meaning instanceof Value.Timestamp ? meaning : instant(text);
                case TIME -> meaning instanceof Value.Time ? meaning : time(text);
                case UUID ->
                    UUID.matcher(text).matches()
                            ? new Value.Bytes(HexFormat.of().parseHex(text.replace("-", "")))
                            : null;
                case TEXT -> new Value.Text(text);
            };
        } catch (DateTimeException _) {
            return null;
        }
    }

    /** What the file's reader took the text for, unless that drops a leading zero. */
    static @Nullable Value meaning(Value.Written cell) {
        Value meaning = cell.meaning();
        return isNumber(meaning) && hasLeadingZero(cell.text()) ? null : meaning;
    }

    static boolean hasEqualDayAndMonth(String date) {
        return EQUAL_DAY_AND_MONTH.matcher(date).lookingAt();
    }

    /** The spelling with the fewest digits that gives this finite float of this width again. */
    static BigDecimal shortest(double value, int bits) {
        // Java always prints two digits, which is one too many for the very smallest floats.
        if (bits == Double.SIZE && Math.abs(value) >= Double.MIN_NORMAL) {
            return BigDecimal.valueOf(value);
        }
        if (bits == Float.SIZE && Math.abs(value) >= Float.MIN_NORMAL) {
            return new BigDecimal(Float.toString((float) value));
        }
        if (value == 0) {
            return BigDecimal.valueOf(0, 1);
        }
        var exact = new BigDecimal(value);
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (nearest(rounded, bits) == value) {
                return rounded;
            }
        }
    }

    private static boolean isNumber(@Nullable Value value) {
        return value instanceof Value.Int || value instanceof Value.Decimal || value instanceof Value.Real;
    }

    private static boolean hasLeadingZero(String text) {
        int at = 0;
        while (at < text.length() && " +-".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return at + 1 < text.length() && text.charAt(at) == '0' && Character.isDigit(text.charAt(at + 1));
    }

    private static @Nullable Value bool(String text) {
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
                ? new Value.Bool(Boolean.parseBoolean(text))
                : null;
    }

    private static @Nullable Value number(String text, @Nullable Value meaning) {
        if (isNumber(meaning)) {
            return meaning;
        }
        if (NUMBER.matcher(text).matches()) {
            return hasLeadingZero(text) ? null : new Value.Decimal(new BigDecimal(text));
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> new Value.Real(Double.NaN, Double.SIZE);
            case "inf", "+inf", "infinity", "+infinity" -> new Value.Real(Double.POSITIVE_INFINITY, Double.SIZE);
            case "-inf", "-infinity" -> new Value.Real(Double.NEGATIVE_INFINITY, Double.SIZE);
            default -> null;
        };
    }

    /** The float of which the number is the shortest spelling. Any other number keeps its exact value. */
    private static @Nullable Value asFloat(@Nullable Value number, int bits) {
        BigDecimal exact = switch (number) {
            case Value.Int whole -> BigDecimal.valueOf(whole.value());
            case Value.Decimal decimal -> decimal.value();
            case null, default -> null;
        };
        double nearest = exact == null ? Double.NaN : nearest(exact, bits);
        if (exact == null || !Double.isFinite(nearest)) {
            return number;
        }
        boolean plain = bits == Double.SIZE
                && exact.precision() <= SAFE_DOUBLE_DIGITS
                && Math.abs(nearest) >= Double.MIN_NORMAL;
        return plain || shortest(nearest, bits).compareTo(exact) == 0 ? new Value.Real(nearest, bits) : number;
    }

    private static double nearest(BigDecimal number, int bits) {
        return switch (bits) {
            case Double.SIZE -> number.doubleValue();
            case Float.SIZE -> number.floatValue();
            default -> Float.float16ToFloat(Float.floatToFloat16(number.floatValue()));
        };
    }

    private static @Nullable Value time(String text) {
        return TIME.matcher(text).matches()
                ? new Value.Time(LocalTime.parse(text).toNanoOfDay())
                : null;
    }

    private static @Nullable Value instant(String text) {
        Matcher parts = INSTANT.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        LocalTime time = parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2));
        ZoneOffset offset = parts.group(3) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(3));
        return new Value.Timestamp(
                LocalDate.parse(parts.group(1)).toEpochSecond(time, offset), time.get(ChronoField.NANO_OF_SECOND));
    }
}
