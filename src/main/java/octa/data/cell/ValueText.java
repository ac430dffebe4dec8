package octa.data.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** A cell as people read it. {@code type} is its column's, and says which timestamps have a zone. */
public final class ValueText {
    /** Past this many places, a number is shown with an exponent. */
    private static final int MAX_PLAIN_SCALE = 20;

    private static final long SECONDS_PER_DAY = 86_400;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int UUID_BYTES = 16;

    private ValueText() {}

    /** Null for a null. */
    public static @Nullable String of(Value value, DataType type) {
        return value instanceof Value.Null ? null : text(value, type);
    }

    /** Of a canonical cell that is not nested, as a column of this type would hold it. */
    public static @Nullable String of(CellValue cell, DataType type) {
        return of(value(cell, type), type);
    }

    /** With every digit of a number, and with quotes around text. */
    public static String exact(CellValue cell) {
        return cell.isNumber() ? decimal(cell.exact()) : inner(value(cell, Simple.UTF8), Simple.NULL);
    }

    private static Value value(CellValue cell, DataType type) {
        int bits = type == Simple.FLOAT16 ? Short.SIZE : type == Simple.FLOAT32 ? Float.SIZE : Double.SIZE;
        boolean isFloat = bits != Double.SIZE || type == Simple.FLOAT64;
        return switch (cell.kind) {
            case CellKind.NULL -> Value.NULL;
            case CellKind.BOOLEAN -> new Value.Bool(cell.word != 0);
            case CellKind.EMPTY, CellKind.STRING, CellKind.NESTED -> {
                byte[] bytes = Arrays.copyOfRange(cell.bytes, cell.from, cell.to);
                yield isBinary(type) ? new Value.Bytes(bytes) : new Value.Text(bytes);
            }
            case CellKind.TIMESTAMP ->
                (type == Simple.DATE32 || type == Simple.DATE64) && cell.word % SECONDS_PER_DAY == 0 && cell.extra == 0
                        ? new Value.Date(cell.word / SECONDS_PER_DAY)
                        : new Value.Timestamp(cell.word, cell.extra);
            case CellKind.TIME -> new Value.Time(cell.word * NANOS_PER_SECOND + cell.extra);
            case CellKind.DURATION -> new Value.Duration(cell.word, cell.extra);
            case CellKind.NOT_FINITE -> new Value.Real(cell.toDouble(), bits);
            default -> {
                // A database's number of any size declares more places than anyone would want to see.
                if (type instanceof DataType.Decimal declared && declared.scale() <= MAX_PLAIN_SCALE) {
                    yield new Value.Decimal(cell.exact()
                            .setScale(Math.max(declared.scale(), cell.exact().scale())));
                }
                boolean real = isFloat && new BigDecimal(cell.toDouble()).compareTo(cell.exact()) == 0;
                yield real
                        ? new Value.Real(cell.toDouble(), bits)
                        : new Value.Decimal(cell.isWhole() ? cell.exact() : cell.decimal());
            }
        };
    }

    public static boolean isBinary(DataType type) {
        return type == Simple.BINARY
                || type == Simple.LARGE_BINARY
                || type == Simple.BINARY_VIEW
                || type instanceof DataType.FixedSizeBinary;
    }

    private static String text(Value value, DataType type) {
        return switch (value) {
            case Value.Null _ -> "null";
            case Value.Bool truth -> Boolean.toString(truth.value());
            case Value.Int number -> Long.toString(number.value());
            case Value.Decimal number -> decimal(number.value());
            case Value.Real(double number, int bits) ->
                Double.isFinite(number) ? decimal(FloatSpellings.shortest(number, bits)) : Double.toString(number);
            case Value.Text text -> string(text.utf8(), false);
            case Value.Bytes(byte[] bytes) ->
                type instanceof DataType.FixedSizeBinary && bytes.length == UUID_BYTES
                        ? new UUID(
                                        ByteBuffer.wrap(bytes).getLong(0),
                                        ByteBuffer.wrap(bytes).getLong(Long.BYTES))
                                .toString()
                        : string(bytes, true);
            case Value.Written cell -> cell.text();
            case Value.Date date -> date(date.epochDay());
            case Value.Time time -> time(time.nanoOfDay());
            case Value.Timestamp time -> timestamp(time, type instanceof DataType.Timestamp of && of.zone() != null);
            case Value.Duration time ->
                Duration.ofSeconds(time.seconds(), time.nano()).toString();
            case Value.Interval(long months, long days, long nanos) ->
                months + " months " + days + " days " + time(nanos);
            case Value.ListOf list -> {
                DataType element = Objects.requireNonNullElse(Types.element(type), Simple.NULL);
                yield list.items().stream()
                        .map(item -> inner(item, element))
                        .collect(Collectors.joining(", ", "[", "]"));
            }
            case Value.Struct struct -> entries(struct.names(), struct.values(), name -> Types.field(type, name));
            case Value.MapOf map -> {
                var of = type instanceof DataType.MapOf declared ? declared : new DataType.MapOf(type, type);
                yield entries(
                        map.keys().stream().map(key -> inner(key, of.key())).toList(), map.values(), _ -> of.value());
            }
        };
    }

    private static String date(long epochDay) {
        if (Math.abs(epochDay) >= Integer.MAX_VALUE) {
            return epochDay > 0 ? "infinity" : "-infinity";
        }
        return LocalDate.ofEpochDay(epochDay).toString();
    }

    /** A file can hold a time that no clock shows, such as 24:00:00. */
    private static String time(long nanos) {
        long hour = 3600 * NANOS_PER_SECOND;
        long hours = Math.abs(nanos / hour);
        LocalTime rest = LocalTime.ofNanoOfDay(Math.abs(nanos % hour));
        boolean wholeMinute = rest.getSecond() == 0 && rest.getNano() == 0;
        return (nanos < 0 ? "-" : "")
                + (hours < 10 ? "0" : "")
                + hours
                + rest.toString().substring(2)
                + (wholeMinute ? ":00" : "");
    }

    private static String timestamp(Value.Timestamp time, boolean zoned) {
        if (time.isInfinite()) {
            return time.epochSecond() > 0 ? "infinity" : "-infinity";
        }
        try {
            String instant =
                    Instant.ofEpochSecond(time.epochSecond(), time.nano()).toString();
            return zoned ? instant : instant.substring(0, instant.length() - 1);
        } catch (DateTimeException _) {
            return time.epochSecond() + " seconds after 1970";
        }
    }

    private static String inner(Value value, DataType type) {
        boolean quoted =
                value instanceof Value.Text || (value instanceof Value.Written cell && cell.origin() != Origin.LITERAL);
        String text = text(value, Types.decoded(type));
        return quoted ? '"' + text + '"' : text;
    }

    private static String entries(List<String> names, List<Value> values, Function<String, DataType> types) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + ": " + inner(values.get(i), types.apply(names.get(i))))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    public static String decimal(BigDecimal number) {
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
