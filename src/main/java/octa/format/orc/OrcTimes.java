package octa.format.orc;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.Refusals;
import octa.format.support.SparkCalendar;
import octa.schema.Column;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.IntegerReader;

/**
 * Gives dates and timestamps as their writer meant them, whatever this machine's zone.
 *
 * @param javaWriter it took a zone's offsets from {@link TimeZone}, which knows none before 1900
 * @param julian days before October 1582 are counted by the Julian calendar
 */
record OrcTimes(boolean javaWriter, boolean julian) {
    /** Seconds are counted from this time in the writer's zone. */
    private static final LocalDateTime BASE = LocalDateTime.of(2015, 1, 1, 0, 0);

    private static final long SECONDS_PER_DAY = 86_400;
    private static final int NANOS_PER_SECOND = 1_000_000_000;
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final long MAX_SECONDS_IN_MICROS = Long.MAX_VALUE / 1_000_000 - 1;

    /** Iceberg writes Gregorian days with the Java library, which marks the file as Julian all the same. */
    static OrcTimes of(OrcProto.Footer footer) {
        boolean javaWriter = footer.getWriter() == 0;
        boolean julian = switch (footer.getCalendar()) {
            case JULIAN_GREGORIAN -> true;
            case PROLEPTIC_GREGORIAN -> false;
            case UNKNOWN_CALENDAR -> javaWriter;
        };
        return new OrcTimes(
                javaWriter,
                julian && footer.getTypesList().stream().allMatch(type -> TypeTree.icebergId(type) == Column.NO_ID));
    }

    long day(long stored) {
        return julian ? SparkCalendar.gregorianDay(stored) : stored;
    }

    /** A timestamp without a zone is the time on the writer's wall. */
    LongDecoder.Numbers micros(Stripe stripe, int column, boolean isInstant) throws IOException {
        IntegerReader seconds = stripe.integers(column, OrcProto.Stream.Kind.DATA, true);
        IntegerReader fractions = stripe.integers(column, OrcProto.Stream.Kind.SECONDARY, false);
        ZoneId zone = isInstant ? ZoneOffset.UTC : zone(stripe.writerZone());
        long base = BASE.atZone(zone).toEpochSecond();
        LongUnaryOperator offsets = offsets(zone);
        return odd -> {
            long nanos = nanos(fractions.next());
            long instant = Math.addExact(base, seconds.next());
            // Writers round a time before 1970 towards zero, and so add a second if it has milliseconds.
            instant -= nanos < 0 || (instant < 0 && nanos >= NANOS_PER_MILLI) ? 1 : 0;
            int nano = Math.floorMod(nanos, NANOS_PER_SECOND);
            long wall = instant + offsets.applyAsLong(instant);
            long second =
                    day(Math.floorDiv(wall, SECONDS_PER_DAY)) * SECONDS_PER_DAY + Math.floorMod(wall, SECONDS_PER_DAY);
            if (nano % 1000 == 0 && second < MAX_SECONDS_IN_MICROS && second > -MAX_SECONDS_IN_MICROS) {
                return second * 1_000_000 + nano / 1000;
            }
            odd.accept(new Value.Timestamp(second, nano));
            return 0;
        };
    }

    private LongUnaryOperator offsets(ZoneId zone) {
        if (zone.normalized() instanceof ZoneOffset fixed) {
            return _ -> fixed.getTotalSeconds();
        }
        TimeZone java = TimeZone.getTimeZone(zone);
        return javaWriter
                ? second -> java.getOffset(Math.multiplyExact(second, 1000)) / 1000
                : second ->
                        zone.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
    }

    /** The last three bits count the zeros that were dropped. */
    private static long nanos(long stored) throws FormatException {
        int zeros = (int) (stored & 7);
        long nanos = Math.multiplyExact(stored >> 3, zeros == 0 ? 1 : Math.powExact(10L, zeros + 1));
        if (nanos >= NANOS_PER_SECOND || nanos <= -NANOS_PER_SECOND) {
            throw Refusals.corrupt("a timestamp has a fraction of more than a second");
        }
        return nanos;
    }

    /** Where a file names none, other readers take their own machine's. */
    private static ZoneId zone(String name) throws FormatException {
        try {
            return name.isEmpty() ? ZoneOffset.UTC : ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (DateTimeException _) {
            throw Refusals.unsupported("its writer's time zone, " + Refusals.quoted(name));
        }
    }
}
