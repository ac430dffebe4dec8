package octa.data.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.Value;
import org.jspecify.annotations.Nullable;

/** A cell as people read it. */
public final class ValueText {
    /** Past this many places, a number is shown with an exponent. */
    private static final int MAX_PLAIN_SCALE = 20;

    private ValueText() {}

    /** Null for a null. */
    public static @Nullable String of(Value value) {
        return value instanceof Value.Null ? null : text(value);
    }

    /** With every digit of a float, and with quotes around text. */
    public static String exact(Value value) {
        return value instanceof Value.Real real && Double.isFinite(real.value())
                ? new BigDecimal(real.value()).toString()
                : inner(value);
    }

    private static String text(Value value) {
        try {
            return switch (value) {
                case Value.Null _ -> "null";
                case Value.Bool truth -> Boolean.toString(truth.value());
                case Value.Int number -> Long.toString(number.value());
                case Value.Decimal number -> decimal(number.value());
                case Value.Real(double number, int bits) ->
                    Double.isFinite(number) ? decimal(WrittenValues.shortest(number, bits)) : Double.toString(number);
                case Value.Text text -> string(text.utf8(), false);
                case Value.Bytes bytes -> string(bytes.bytes(), true);
                case Value.Written cell -> cell.text();
                case Value.Date date -> LocalDate.ofEpochDay(date.epochDay()).toString();
                case Value.Time time -> LocalTime.ofNanoOfDay(time.nanoOfDay()).toString();
                case Value.Timestamp time ->
                    Instant.ofEpochSecond(time.epochSecond(), time.nano()).toString();
                case Value.Duration time ->
                    Duration.ofSeconds(time.seconds(), time.nano()).toString();
                case Value.Interval(long months, long days, long nanos) ->
                    months + " months " + days + " days " + nanos + " ns";
                case Value.ListOf list ->
                    list.items().stream().map(ValueText::inner).collect(Collectors.joining(", ", "[", "]"));
                case Value.Struct struct -> entries(struct.names(), struct.values());
                case Value.MapOf map ->
                    entries(map.keys().stream().map(ValueText::inner).toList(), map.values());
            };
        } catch (DateTimeException _) {
            // A file can hold a time that no calendar has.
            return value.toString();
        }
    }

    private static String inner(Value value) {
        boolean quoted = value instanceof Value.Text || (value instanceof Value.Written cell && cell.meaning() == null);
        return quoted ? '"' + text(value) + '"' : text(value);
    }

    private static String entries(List<String> names, List<Value> values) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + ": " + inner(values.get(i)))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String decimal(BigDecimal number) {
        return Math.abs((long) number.scale()) <= MAX_PLAIN_SCALE ? number.toPlainString() : number.toString();
    }

    /** In hexadecimal if it is not UTF-8, or is binary and holds a control character. */
    private static String string(byte[] bytes, boolean binary) {
        String text = new String(bytes, UTF_8);
        boolean readable = Arrays.equals(bytes, text.getBytes(UTF_8))
                && !(binary && text.chars().anyMatch(Character::isISOControl));
        return readable ? text : "0x" + HexFormat.of().formatHex(bytes);
    }
}
