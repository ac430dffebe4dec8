package octa.format.infer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the exact value of a date, a timestamp or a time of day from text. The fields describe the last one read. */
public final class TimeText {
    /** What text can be. A date is a timestamp without a zone. */
    public static final int LOCAL = 1;

    public static final int ZONED = 2;
    public static final int TIME = 4;

    /** The orders of day and month that fit it, if its spelling leaves that open and the two differ. */
    public static final int DAY_FIRST = 8;

    public static final int MONTH_FIRST = 16;

    /** PostgreSQL's date that is later or earlier than all others. */
    public static final int INFINITE = 32;

    private static final long SECONDS_PER_DAY = 86_400;
    private static final int LONGEST = 64;

    /** As strptime has it: 69 is 1969, and 68 is 2068. */
    private static final int FIRST_SHORT_YEAR = 2069;

    /** Db2's dots, an offset with seconds, a year of five digits or before Christ, and the hour 24. */
    private static final Pattern DATABASE = Pattern.compile("(?:(\\d{4,6})-(\\d\\d)-(\\d\\d)[-T ]?)?"
            + "(?:(\\d\\d)([.:])(\\d\\d)\\5(\\d\\d)(?:\\.(\\d{1,9})0*)?([+-]\\d\\d(?::\\d\\d){0,2})?)?( BC)?");

    private final TemporalParser parser = new TemporalParser();

    public int nano;

    /** The spellings that fit it, as bits. Values have a type in common only while they have one of these in common. */
    public int spellings;

    /** Whether the year has two digits, so that its century is a guess. */
    public boolean shortYear;

    private long dayFirst;
    private long monthFirst;

    /** Takes trimmed text, and returns what it can be: 0 if it is none of these, as drift sees it. */
    public int parse(byte[] bytes, int from, int to) {
        int fits = to - from > LONGEST ? 0 : parser.parse(bytes, from, to);
        if ((fits & (Fit.TIME | Fit.DATES)) == 0) {
            return 0;
        }
        boolean dateOnly = (fits & Fit.DATE) != 0;
        nano = dateOnly ? 0 : parser.nano;
        dayFirst = dateOnly ? 0 : parser.secondOfDay() - parser.offsetSeconds;
        monthFirst = dayFirst;
        if ((fits & Fit.TIME) != 0) {
            return TIME;
        }
        spellings = fits & Fit.DATE_SPELLINGS;
        shortYear = parser.shortYear;
        int year = shortYear && parser.year >= FIRST_SHORT_YEAR ? parser.year - 100 : parser.year;
        int orders = parser.day == parser.month
                ? 0
                : ((fits & Fit.DAY_FIRST) != 0 ? DAY_FIRST : 0) | ((fits & Fit.MONTH_FIRST) != 0 ? MONTH_FIRST : 0);
        // Where both orders fit, the parser holds the day first.
        dayFirst += startOf(year, parser.month, parser.day);
        monthFirst =
                orders == (DAY_FIRST | MONTH_FIRST) ? monthFirst + startOf(year, parser.day, parser.month) : dayFirst;
        return orders | ((fits & Fit.LOCAL_TIMESTAMP) != 0 ? LOCAL : ZONED);
    }

    /** As {@link #parse}, for the spellings that only databases write, and that drift types as text. */
    public int parseRare(byte[] bytes, int from, int to) {
        String text = to - from > LONGEST ? "?" : new String(bytes, from, to - from, ISO_8859_1);
        nano = 0;
        if (text.equalsIgnoreCase("infinity") || text.equalsIgnoreCase("-infinity")) {
            return at(text.startsWith("-") ? Long.MIN_VALUE : Long.MAX_VALUE, INFINITE);
        }
        Matcher parts = DATABASE.matcher(text);
        if (!parts.matches()) {
            return 0;
        }
        try {
            long seconds = parts.group(4) == null ? 0 : secondOfDay(parts);
            if (parts.group(1) == null) {
                return parts.group(4) != null && parts.group(9) == null && parts.group(10) == null
                        ? at(seconds, TIME)
                        : 0;
            }
            int year = parts.group(10) == null ? number(parts, 1) : 1 - number(parts, 1);
            seconds += startOf(year, number(parts, 2), number(parts, 3));
            return parts.group(9) == null
                    ? at(seconds, LOCAL)
                    : at(seconds - ZoneOffset.of(parts.group(9)).getTotalSeconds(), ZONED);
        } catch (DateTimeException _) {
            return 0;
        }
    }

    /** Since 1970, with a time that has no zone counted as if it were in UTC; or since midnight, for a time of day. */
    public long seconds(boolean isMonthFirst) {
        return isMonthFirst ? monthFirst : dayFirst;
    }

    private long secondOfDay(Matcher parts) {
        nano = parts.group(8) == null ? 0 : Integer.parseInt((parts.group(8) + "00000000").substring(0, 9));
        boolean endOfDay = number(parts, 4) == 24 && number(parts, 6) + number(parts, 7) + nano == 0;
        return endOfDay
                ? SECONDS_PER_DAY
                : LocalTime.of(number(parts, 4), number(parts, 6), number(parts, 7))
                        .toSecondOfDay();
    }

    private int at(long seconds, int kind) {
        dayFirst = seconds;
        monthFirst = seconds;
        return kind;
    }

    private static int number(Matcher parts, int group) {
        return Integer.parseInt(parts.group(group));
    }

    private static long startOf(int year, int month, int day) {
        return LocalDate.of(year, month, day).toEpochDay() * SECONDS_PER_DAY;
    }
}
