package octa.format.support;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.IntStream;
import octa.format.ColumnVector;
import octa.format.Value;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Old Spark, and new Spark in its legacy mode, count days by the Julian calendar before October 1582, and take a zone's
 * offsets before 1900 from {@link TimeZone}. This gives the value that Spark reads from such a file: the same date and time
 * on the wall, in the Gregorian calendar.
 */
public final class SparkCalendar {
    private static final String PREFIX = "org.apache.spark.";
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long YEAR_1900 = LocalDate.of(1900, 1, 1).toEpochDay() * SECONDS_PER_DAY;

    /** Far before any date that Spark writes. */
    private static final long FIRST_DAY = -100_000_000;

    private final DataType type;
    private final boolean declaredTypes;
    private final boolean int96;
    private final ZoneId zone;

    private SparkCalendar(DataType type, boolean declaredTypes, boolean int96, ZoneId zone) {
        this.type = type;
        this.declaredTypes = declaredTypes;
        this.int96 = int96;
        this.zone = zone;
    }

    /** Null if a column of this type needs no rebasing in a file with this metadata. */
    static @Nullable SparkCalendar of(Map<String, String> metadata, DataType type, boolean hasInt96) {
        String version = metadata.get(PREFIX + "version");
        boolean declared =
                metadata.containsKey(PREFIX + "legacyDateTime") || (version != null && version.compareTo("3.0.0") < 0);
        boolean int96 = hasInt96
                && (metadata.containsKey(PREFIX + "legacyINT96")
                        || (version != null && version.compareTo("3.1.0") < 0));
        if (!(declared || int96) || !hasTimes(type)) {
            return null;
        }
        // Spark names the writer's zone only since 3.2. For older files it takes the reader's.
        return new SparkCalendar(
                type,
                declared,
                int96,
                TimeZone.getTimeZone(metadata.getOrDefault(PREFIX + "timeZone", "UTC"))
                        .toZoneId());
    }

    private static boolean hasTimes(DataType type) {
        boolean[] found = {type == Simple.DATE32 || type instanceof DataType.Timestamp};
        var _ = Types.mapChildren(type, child -> {
            found[0] |= hasTimes(child);
            return child;
        });
        return found[0];
    }

    ColumnVector rebase(ColumnVector vector, int size) {
        return isRecent(vector, size) ? vector : vector.map(size, value -> rebase(value, type));
    }

    private static boolean isRecent(ColumnVector vector, int size) {
        return switch (vector) {
            case ColumnVector.Longs longs ->
                Arrays.stream(longs.values(), 0, size).allMatch(value -> value >= 0);
            case ColumnVector.Indexed indexed ->
                indexed.size() <= size && isRecent(indexed.dictionary(), indexed.size());
            default -> false;
        };
    }

    private Value rebase(Value value, DataType declared) {
        return switch (value) {
            case Value.Date(long day) when declaredTypes -> new Value.Date(gregorianDay(day));
            case Value.Timestamp(long second, int nano)
            when second < YEAR_1900
                    && second > FIRST_DAY * SECONDS_PER_DAY
                    && ((declared instanceof DataType.Timestamp time && time.zone() == null) ? int96 : declaredTypes) ->
                new Value.Timestamp(
                        onTheWall(second, zone)
                                .atZone(zone)
                                .withLaterOffsetAtOverlap()
                                .toEpochSecond(),
                        nano);
            case Value.ListOf(List<Value> items) ->
                new Value.ListOf(each(items, Objects.requireNonNullElse(Types.element(declared), Simple.NULL)));
            case Value.Struct(List<String> names, List<Value> values) ->
                new Value.Struct(
                        names,
                        IntStream.range(0, names.size())
                                .mapToObj(i -> rebase(values.get(i), Types.field(declared, names.get(i))))
                                .toList());
            case Value.MapOf(List<Value> keys, List<Value> values)
            when declared instanceof DataType.MapOf map ->
                new Value.MapOf(each(keys, map.key()), each(values, map.value()));
            default -> value;
        };
    }

    /** The day that has the same date in the Gregorian calendar. */
    public static long gregorianDay(long day) {
        return day < FIRST_GREGORIAN_DAY && day > FIRST_DAY
                ? onTheWall(day * SECONDS_PER_DAY, ZoneOffset.UTC).toLocalDate().toEpochDay()
                : day;
    }

    private List<Value> each(List<Value> values, DataType declared) {
        return values.stream().map(value -> rebase(value, declared)).toList();
    }

    /** A 29 February that only the Julian calendar has becomes 1 March. */
    private static LocalDateTime onTheWall(long second, ZoneId zone) {
        var julian = new GregorianCalendar(TimeZone.getTimeZone(zone));
        julian.setTimeInMillis(second * 1000);
        int year = julian.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - julian.get(Calendar.YEAR)
                : julian.get(Calendar.YEAR);
        return LocalDateTime.of(
                        year,
                        julian.get(Calendar.MONTH) + 1,
                        1,
                        julian.get(Calendar.HOUR_OF_DAY),
                        julian.get(Calendar.MINUTE),
                        julian.get(Calendar.SECOND))
                .plusDays(julian.get(Calendar.DAY_OF_MONTH) - 1L);
    }
}
