package octa.format.infer;

import static octa.format.infer.NumberParser.isDigit;

import java.util.List;
import octa.format.text.Bytes;
import octa.format.text.WordSet;

/** Reads a date, a time or a timestamp from bytes without allocating. The fields describe the last one read. */
final class TemporalParser extends TimeParser {
    private static final WordSet MONTHS =
            WordSet.anyCase(("jan feb mar apr may jun jul aug sep oct nov dec january february"
                            + " march april may june july august september october november december sept")
                    .split(" "));
    private static final WordSet WEEKDAYS = WordSet.anyCase(
            "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday".split(" "));
    private static final WordSet ORDINALS = WordSet.anyCase("st", "nd", "rd", "th");
    /** The signs for year, month and day in Chinese and Japanese, and then in Korean. Each takes three bytes. */
    private static final WordSet UNIT_SIGNS = WordSet.exactly(List.of("年", "月", "日", "년", "월", "일"));

    private static final int[] DAYS = {0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    /** 0000-00-, first byte last. */
    private static final long ISO_DATE = 0x2D30302D30303030L;

    /** A year of two digits is taken to be from 2000 on. */
    int year;

    boolean shortYear;
    int month;
    int day;

    /** The {@link Fit#TEMPORAL} bits of the value. */
    int parse(byte[] bytes, int from, int to) {
        if (to - from < 4) {
            return 0;
        }
        text = bytes;
        at = from;
        end = to;
        shortYear = false;
        if (isoDate()) {
            return afterDate(Fit.YEAR_FIRST_DASHES);
        }
        int units = time();
        if (units != NONE) {
            return at == end ? Fit.TIME | Fit.NANOSECONDS | units : 0;
        }
        at = from;
        if (word(WEEKDAYS) == NONE || !gap()) {
            at = from;
        }
        int first = number();
        return afterDate(first == NONE ? monthNameFirst() : date(first));
    }

    /** A short cut for 2026-10-14, which most dates are. */
    private boolean isoDate() {
        if (end - at < 10 || !isDigit(text[at + 8]) || !isDigit(text[at + 9])) {
            return false;
        }
        long digits = Bytes.longAt(text, at) ^ ISO_DATE;
        if (!Bytes.areDigits(digits, 0xFF0000FF00000000L)) {
            return false;
        }
        year = 100 * pair(digits, 0) + pair(digits, 2);
        if (!accept(pair(digits, 5), 10 * (text[at + 8] - '0') + text[at + 9] - '0')) {
            return false;
        }
        at += 10;
        return true;
    }

    private int afterDate(int spellings) {
        if (spellings == 0) {
            return 0;
        }
        int fits = spellings | (year > 1677 && year < 2262 ? Fit.NANOSECONDS : 0);
        if (at == end) {
            return fits | Fit.DATES | Fit.SECONDS | Fit.MILLISECONDS;
        }
        skip(',');
        // SAS and web servers' logs put a colon before the time.
        int units = skip('T') || skipSpaces() || (spellings == Fit.MONTH_NAME && skip(':')) ? time() : NONE;
        if (units == NONE) {
            return 0;
        }
        if (at == end) {
            return fits | units | Fit.LOCAL_TIMESTAMP;
        }
        return offset() ? fits | units | Fit.ZONED_TIMESTAMP : 0;
    }

    private int date(int first) {
        int firstWidth = width;
        int separator = peek();
        if (separator < 0) {
            return firstWidth == 4 ? withUnitSigns(first) : 0;
        }
        int afterFirst = at;
        boolean numeric = separator == '-' || separator == '/' || separator == '.';
        int second = numeric && separator(separator) ? number() : NONE;
        int secondWidth = width;
        if (second == NONE) {
            at = afterFirst;
            return monthNameSecond(first, firstWidth);
        }
        if (secondWidth > 2 || !separator(separator)) {
            return 0;
        }
        if (firstWidth == 4) {
            return yearFirst(first, separator, second, secondWidth);
        }
        // With a short year and short parts, 1.2.10 is a version.
        if (firstWidth > 2 || !year(separator == '/' || (firstWidth == 2 && secondWidth == 2))) {
            return 0;
        }
        if (separator == '.') {
            return accept(second, first) ? Fit.DAY_FIRST_DOTS : 0;
        }
        return (accept(first, second) ? Fit.MONTH_FIRST : 0) | (accept(second, first) ? Fit.DAY_FIRST : 0);
    }

    /** A space may follow a dot, as in 14. 10. 2026. */
    private boolean separator(int separator) {
        boolean found = skip(separator);
        if (found && separator == '.') {
            skip(' ');
        }
        return found;
    }

    private int yearFirst(int first, int separator, int second, int secondWidth) {
        year = first;
        if (!accept(second, number()) || width > 2) {
            return 0;
        }
        if (separator == '.') {
            // 2026.1.5 is a version.
            return secondWidth == 2 && width == 2 ? Fit.YEAR_FIRST_DOTS : 0;
        }
        return separator == '-' ? Fit.YEAR_FIRST_DASHES : Fit.YEAR_FIRST_SLASHES;
    }

    /** 2026年10月14日. */
    private int withUnitSigns(int first) {
        year = first;
        int second = unitSign(0) ? number() : NONE;
        int third = unitSign(1) ? number() : NONE;
        return unitSign(2) && accept(second, third) ? Fit.YEAR_FIRST_KANJI : 0;
    }

    private boolean unitSign(int part) {
        boolean found = at + 3 <= end && UNIT_SIGNS.indexOf(text, at, at + 3) % 3 == part;
        at += found ? 3 : 0;
        if (part < 2) {
            skip(' ');
        }
        return found;
    }

    /** 14 Oct 2026, 14th October 2026, 14-Oct-26, 14OCT2026 or 2026-Oct-14. */
    private int monthNameSecond(int first, int firstWidth) {
        skipOrdinal();
        boolean spaced = gap();
        int named = monthName();
        if (named == NONE || gap() != spaced) {
            return 0;
        }
        if (firstWidth == 4) {
            year = first;
            return accept(named, number()) ? Fit.MONTH_NAME : 0;
        }
        return year(true) && accept(named, first) ? Fit.MONTH_NAME : 0;
    }

    /** October 14, 2026. */
    private int monthNameFirst() {
        int named = monthName();
        if (named == NONE || !gap()) {
            return 0;
        }
        int second = number();
        skipOrdinal();
        return gap() && year(true) && accept(named, second) ? Fit.MONTH_NAME : 0;
    }

    private void skipOrdinal() {
        at += at + 2 <= end && ORDINALS.contains(text, at, at + 2) ? 2 : 0;
    }

    private int monthName() {
        int index = word(MONTHS);
        if (index == NONE) {
            return NONE;
        }
        return index == 24 ? 9 : index % 12 + 1;
    }

    private int word(WordSet words) {
        int start = at;
        while (at < end && at - start < 10 && (text[at] | 0x20) >= 'a' && (text[at] | 0x20) <= 'z') {
            at++;
        }
        return at == start ? NONE : words.indexOf(text, start, at);
    }

    private boolean gap() {
        int start = at;
        while (at - start < 3 && " ,.-/".indexOf(peek()) >= 0) {
            at++;
        }
        return at > start;
    }

    private boolean year(boolean mayBeShort) {
        year = number();
        shortYear = width == 2 && mayBeShort;
        year += shortYear ? 2000 : 0;
        return shortYear || width == 4;
    }

    /** Keeps the month and day, if the year has such a day. */
    private boolean accept(int someMonth, int someDay) {
        if (someMonth < 1 || someMonth > 12 || someDay < 1 || someDay > DAYS[someMonth]) {
            return false;
        }
        if (someMonth == 2 && someDay == 29 && (year % 4 != 0 || (year % 100 == 0 && year % 400 != 0))) {
            return false;
        }
        month = someMonth;
        day = someDay;
        return true;
    }
}
