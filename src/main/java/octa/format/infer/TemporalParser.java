package octa.format.infer;

import static octa.format.infer.NumberParser.isDigit;

import octa.format.text.Bytes;
import octa.format.text.WordSet;

/** Reads a date, a time or a timestamp from bytes without allocating. */
final class TemporalParser {
    private static final WordSet MONTHS = WordSet.anyCase(
            "jan",
            "feb",
            "mar",
            "apr",
            "may",
            "jun",
            "jul",
            "aug",
            "sep",
            "oct",
            "nov",
            "dec",
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december",
            "sept");
    private static final WordSet HALVES_OF_DAY = WordSet.anyCase("am", "pm");
    private static final WordSet UTC = WordSet.anyCase("z", "utc", "gmt");
    private static final int[] DAYS = {0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    private static final int NONE = -1;
    /** 0000-00- and 00:00:00, first byte last. */
    private static final long ISO_DATE = 0x2D30302D30303030L;

    private static final long ISO_TIME = 0x30303A30303A3030L;

    private byte[] text = new byte[0];
    private int at;
    private int end;
    /** How many digits the last number had. */
    private int width;

    private int year;
    private int hour;

    /** The {@link Fit#TEMPORAL} bits of the value. */
    int parse(byte[] bytes, int from, int to) {
        if (to - from < 4) {
            return 0;
        }
        text = bytes;
        at = from;
        end = to;
        if (isoDate()) {
            return afterDate(Fit.YEAR_FIRST_DASHES);
        }
        int units = time();
        if (units != NONE) {
            return at == end ? Fit.TIME | Fit.NANOSECONDS | units : 0;
        }
        at = from;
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
        if (!exists(pair(digits, 5), 10 * (text[at + 8] - '0') + text[at + 9] - '0')) {
            return false;
        }
        at += 10;
        return true;
    }

    /** Likewise for 09:30:00. */
    private boolean isoTime() {
        long digits = end - at < 8 ? -1 : Bytes.longAt(text, at) ^ ISO_TIME;
        if (!Bytes.areDigits(digits, 0x0000FF0000FF0000L) || pair(digits, 3) > 59 || pair(digits, 6) > 59) {
            return false;
        }
        hour = pair(digits, 0);
        at += 8;
        return true;
    }

    private static int pair(long digits, int index) {
        int two = (int) (digits >> (Byte.SIZE * index));
        return 10 * (two & 0xFF) + (two >> Byte.SIZE & 0xFF);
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
        int units = skip('T') || skipSpaces() ? time() : NONE;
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
        if (separator != '-' && separator != '/' && separator != '.' && separator != ' ') {
            return 0;
        }
        at++;
        int second = number();
        int secondWidth = width;
        if (second == NONE) {
            return monthNameSecond(first, firstWidth);
        }
        if (secondWidth > 2 || separator == ' ' || !skip(separator)) {
            return 0;
        }
        if (firstWidth == 4) {
            year = first;
            int day = number();
            if (width > 2 || separator == '.' || !exists(second, day)) {
                return 0;
            }
            return separator == '-' ? Fit.YEAR_FIRST_DASHES : Fit.YEAR_FIRST_SLASHES;
        }
        // With a short year, 1.2.10 is a version and 12-10-26 a sort code.
        boolean shortYear = separator == '/' || (separator == '.' && firstWidth == 2 && secondWidth == 2);
        if (firstWidth > 2 || !year(shortYear)) {
            return 0;
        }
        if (separator == '.') {
            return exists(second, first) ? Fit.DAY_FIRST_DOTS : 0;
        }
        return (exists(second, first) ? Fit.DAY_FIRST : 0) | (exists(first, second) ? Fit.MONTH_FIRST : 0);
    }

    /** 14 Oct 2026, 14-Oct-26 or 2026-Oct-14. */
    private int monthNameSecond(int first, int firstWidth) {
        skipSpaces();
        int month = monthName();
        if (month == NONE || !gap()) {
            return 0;
        }
        if (firstWidth == 4) {
            year = first;
            return exists(month, number()) ? Fit.MONTH_NAME : 0;
        }
        return year(true) && exists(month, first) ? Fit.MONTH_NAME : 0;
    }

    /** October 14, 2026. */
    private int monthNameFirst() {
        int month = monthName();
        if (month == NONE || !gap()) {
            return 0;
        }
        int day = number();
        return gap() && year(true) && exists(month, day) ? Fit.MONTH_NAME : 0;
    }

    private int monthName() {
        int start = at;
        while (at < end && at - start < 10 && (text[at] | 0x20) >= 'a' && (text[at] | 0x20) <= 'z') {
            at++;
        }
        int index = MONTHS.indexOf(text, start, at);
        if (index < 0) {
            return NONE;
        }
        return index == 24 ? 9 : index % 12 + 1;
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
        if (width == 2 && mayBeShort) {
            year += 2000;
            return true;
        }
        return width == 4;
    }

    private boolean exists(int month, int day) {
        if (month < 1 || month > 12 || day < 1 || day > DAYS[month]) {
            return false;
        }
        return month != 2 || day < 29 || (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
    }

    /** The coarse units that hold the time, or NONE. */
    private int time() {
        boolean hasSeconds = isoTime();
        if (!hasSeconds) {
            hour = number();
            if (hour == NONE || width > 2 || !skip(':') || !sixtieths()) {
                return NONE;
            }
            hasSeconds = skip(':');
            if (hasSeconds && !sixtieths()) {
                return NONE;
            }
        }
        int units = hasSeconds && (skip('.') || skip(',')) ? fraction() : Fit.SECONDS | Fit.MILLISECONDS;
        int half = peek() == ' ' ? at + 1 : at;
        if (half + 2 <= end && HALVES_OF_DAY.contains(text, half, half + 2)) {
            at = half + 2;
            return hour <= 12 ? units : NONE;
        }
        return hour < 24 ? units : NONE;
    }

    private int fraction() {
        int units = Fit.SECONDS | Fit.MILLISECONDS;
        int start = at;
        for (; at < end && isDigit(text[at]); at++) {
            if (text[at] != '0') {
                units &= at - start < 3 ? Fit.MILLISECONDS : 0;
            }
        }
        return at == start || at - start > 9 ? NONE : units;
    }

    private boolean sixtieths() {
        return number() < 60 && width == 2;
    }

    private boolean offset() {
        skipSpaces();
        if (!skip('+') && !skip('-')) {
            return UTC.contains(text, at, end);
        }
        int hours = number();
        if (width == 4) {
            return hours / 100 < 24 && hours % 100 < 60 && at == end;
        }
        return width == 2 && hours < 24 && (!skip(':') || sixtieths()) && at == end;
    }

    /** At most five digits, since no part has more than four. */
    private int number() {
        byte[] bytes = text;
        int next = at;
        int limit = Math.min(end, next + 5);
        int value = 0;
        while (next < limit && isDigit(bytes[next])) {
            value = value * 10 + (bytes[next++] - '0');
        }
        width = next - at;
        at = next;
        return width == 0 ? NONE : value;
    }

    private int peek() {
        return at < end ? text[at] : 0;
    }

    private boolean skip(int expected) {
        if (peek() != expected) {
            return false;
        }
        at++;
        return true;
    }

    private boolean skipSpaces() {
        int start = at;
        while (peek() == ' ') {
            at++;
        }
        return at > start;
    }
}
