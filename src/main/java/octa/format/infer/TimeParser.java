package octa.format.infer;

import static octa.format.infer.NumberParser.isDigit;

import octa.format.text.Bytes;
import octa.format.text.WordSet;

/** Reads a time of day and its offset from bytes without allocating. The fields describe the last one read. */
class TimeParser {
    static final int NONE = -1;

    private static final WordSet HALVES_OF_DAY = WordSet.anyCase("am", "pm");
    private static final WordSet UTC = WordSet.anyCase("z", "utc", "gmt");
    /** 00:00:00, first byte last. */
    private static final long ISO_TIME = 0x30303A30303A3030L;

    byte[] text = new byte[0];
    int at;
    int end;
    /** How many digits the last number had. */
    int width;

    int nano;
    int offsetSeconds;
    private int hour;
    private int minute;
    private int second;

    final int secondOfDay() {
        return 3600 * hour + 60 * minute + second;
    }

    /** The coarse units that hold the time, or NONE. */
    final int time() {
        nano = 0;
        offsetSeconds = 0;
        boolean hasSeconds = isoTime();
        if (!hasSeconds) {
            hour = number();
            minute = hour == NONE || width > 2 || !skip(':') ? NONE : sixtieths();
            hasSeconds = minute != NONE && skip(':');
            second = hasSeconds ? sixtieths() : 0;
            if (minute == NONE || second == NONE) {
                return NONE;
            }
        }
        int units = hasSeconds && (skip('.') || skip(',')) ? fraction() : Fit.SECONDS | Fit.MILLISECONDS;
        int half = peek() == ' ' ? at + 1 : at;
        int afternoon = half + 2 <= end ? HALVES_OF_DAY.indexOf(text, half, half + 2) : NONE;
        if (afternoon == NONE) {
            return hour < 24 ? units : NONE;
        }
        at = half + 2;
        boolean valid = hour <= 12;
        hour = hour % 12 + 12 * afternoon;
        return valid ? units : NONE;
    }

    /** A short cut for 09:30:00, which most times are. */
    private boolean isoTime() {
        long digits = end - at < 8 ? -1 : Bytes.longAt(text, at) ^ ISO_TIME;
        if (!Bytes.areDigits(digits, 0x0000FF0000FF0000L) || pair(digits, 3) > 59 || pair(digits, 6) > 59) {
            return false;
        }
        hour = pair(digits, 0);
        minute = pair(digits, 3);
        second = pair(digits, 6);
        at += 8;
        return true;
    }

    /** The number that two of eight digits make. */
    static int pair(long digits, int index) {
        int two = (int) (digits >> (Byte.SIZE * index));
        return 10 * (two & 0xFF) + (two >> Byte.SIZE & 0xFF);
    }

    private int fraction() {
        int start = at;
        for (int place = 100_000_000; at < end && isDigit(text[at]); at++, place /= 10) {
            nano += place * (text[at] - '0');
        }
        if (at == start || at - start > 9) {
            return NONE;
        }
        return (nano == 0 ? Fit.SECONDS : 0) | (nano % 1_000_000 == 0 ? Fit.MILLISECONDS : 0);
    }

    private int sixtieths() {
        int value = number();
        return value < 60 && width == 2 ? value : NONE;
    }

    /** Whether the rest is a zone's offset, or a name of UTC. */
    final boolean offset() {
        skipSpaces();
        int sign = peek() == '-' ? -1 : 1;
        if (!skip('+') && !skip('-')) {
            return UTC.contains(text, at, end);
        }
        int hours = number();
        int minutes = NONE;
        if (width == 4) {
            minutes = hours % 100;
            hours /= 100;
        } else if (width == 2) {
            minutes = skip(':') ? sixtieths() : 0;
        }
        offsetSeconds = sign * (3600 * hours + 60 * minutes);
        return hours < 24 && minutes != NONE && minutes < 60 && at == end;
    }

    /** Reads at most five digits, since no part has more than four. */
    final int number() {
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

    final int peek() {
        return at < end ? text[at] : 0;
    }

    final boolean skip(int expected) {
        if (peek() != expected) {
            return false;
        }
        at++;
        return true;
    }

    final boolean skipSpaces() {
        int start = at;
        while (peek() == ' ') {
            at++;
        }
        return at > start;
    }
}
