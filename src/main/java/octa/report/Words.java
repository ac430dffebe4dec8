package octa.report;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import octa.error.Printable;
import octa.run.Progress;

/** Numbers and lists as people read them. No {@code Formatter}: loading one is a measurable part of a short run. */
public final class Words {
    private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Words() {}

    public static String number(long number) {
        var digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** "1 file", "2,000 files". */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String size(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        double value = bytes / 1024.0;
        int unit = 0;
        for (; value >= 1023.95; value /= 1024) {
            unit++;
        }
        return oneDecimal(value) + " " + UNITS.get(unit);
    }

    public static String time(Duration time) {
        if (time.toMinutes() == 0) {
            return oneDecimal(time.toMillis() / 1000.0) + " s";
        }
        return time.toHours() == 0
                ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
                : time.toHours() + " h " + time.toMinutesPart() + " min";
    }

    /** "2026-10-14 09:12:00". */
    public static String utc(Instant instant) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), 0, ZoneOffset.UTC);
        return time.toLocalDate() + " " + time.toLocalTime() + (time.getSecond() == 0 ? ":00" : "");
    }

    /** "Waiting for s3://old (12 s of 120 s): the server asked for fewer requests". */
    public static String outage(Progress.Outage outage) {
        return Printable.of("Waiting for " + outage.location() + " ("
                + outage.waited().toSeconds() + " s of " + outage.patience().toSeconds() + " s): " + outage.reason());
    }

    /** "a", "a and b", "a, b and c". */
    public static String and(List<String> items) {
        return items.size() < 2
                ? String.join("", items)
                : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
    }

    private static String oneDecimal(double value) {
        long tenths = Math.round(value * 10);
        return tenths / 10 + "." + tenths % 10;
    }
}
