package octa.data.rule;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.error.OctaException;
import org.jspecify.annotations.Nullable;

/**
 * How far two values may lie apart.
 *
 * @param column null for every column of numbers that are not all whole
 * @param amount for a duration, in seconds
 * @param typed the amount as the user wrote it
 */
public record Tolerance(@Nullable String column, Measure measure, BigDecimal amount, String typed) {
    public enum Measure {
        RELATIVE,
        ABSOLUTE,
        DURATION
    }

    private static final Pattern DURATION = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?) ?(ns|us|µs|ms|s|m|min|h|d)");
    private static final Pattern NUMBER =
            Pattern.compile("\\+?(\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})([eE][+-]?\\d{1,3})?");

    /** From {@code [COLUMN=]X}. */
    static Tolerance of(String text, boolean relative) {
        int sign = text.lastIndexOf('=');
        String column = sign < 0 || text.startsWith("*=") ? null : text.substring(0, sign);
        String typed = text.substring(sign + 1).strip();
        String refusal = (relative ? "tolerance " : "absolute tolerance ") + text + ": ";
        Matcher duration = DURATION.matcher(typed);
        if (duration.matches()) {
            if (column == null) {
                throw new OctaException(refusal + "a duration needs its column, as in seen=" + typed);
            }
            var seconds = new BigDecimal(duration.group(1)).multiply(seconds(duration.group(2)));
            return new Tolerance(column, Measure.DURATION, seconds, typed);
        }
        if (!NUMBER.matcher(typed).matches() || (relative && new BigDecimal(typed).compareTo(BigDecimal.ONE) >= 0)) {
            throw new OctaException(refusal
                    + (relative
                            ? "expected a fraction from 0 to below 1, such as 1e-9"
                            : "expected a number such as 0.01")
                    + ", or for a named timestamp a duration such as 1ms");
        }
        return new Tolerance(column, relative ? Measure.RELATIVE : Measure.ABSOLUTE, new BigDecimal(typed), typed);
    }

    private static BigDecimal seconds(String unit) {
        return new BigDecimal(
                switch (unit) {
                    case "ns" -> "1e-9";
                    case "us", "µs" -> "1e-6";
                    case "ms" -> "1e-3";
                    case "s" -> "1";
                    case "h" -> "3600";
                    case "d" -> "86400";
                    default -> "60";
                });
    }

    @Override
    public String toString() {
        return column == null ? typed : column + "=" + typed;
    }
}
