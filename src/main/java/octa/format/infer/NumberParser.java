package octa.format.infer;

import java.util.Arrays;
import octa.format.text.WordSet;

/** Reads a number from bytes without allocating. The fields describe the last one read. */
public final class NumberParser {
    static final int FRACTION = 1;
    public static final int GROUPED = 2;
    /** Long enough for a thousands separator, and without one. */
    public static final int UNGROUPED = 4;

    /** One more than the widest decimal type has. */
    private static final int MAX_DIGITS = 77;

    /** After a plus sign, this many digits are a phone number with its country code. */
    private static final int PHONE_DIGITS = 9;

    private static final int FLOATS = Fit.FLOAT16 | Fit.FLOAT32 | Fit.FLOAT64;
    private static final int UNSIGNED = Fit.UINT8 | Fit.UINT16 | Fit.UINT32 | Fit.UINT64;
    private static final int[] FITS_BY_BITS = fitsByBits();
    private static final WordSet NOT_FINITE = WordSet.anyCase("nan", "inf", "infinity");

    /** The digits that a decimal type needs before the mark, and in the next byte those after it. */
    int digits;

    /** Which of FRACTION, GROUPED and UNGROUPED it showed. */
    int marks;

    private long magnitude;
    private int length;

    /** The {@link Fit#NUMBERS} that hold the value, or 0 where it is no number with this decimal mark. */
    int parse(byte[] text, int from, int to, char mark) {
        digits = 0;
        marks = 0;
        magnitude = 0;
        length = 0;
        boolean negative = text[from] == '-';
        int start = negative || text[from] == '+' ? from + 1 : from;
        int at = readDigits(text, start, to);
        if (length == 0 && (at == to || text[at] != '.')) {
            return NOT_FINITE.contains(text, start, to) ? FLOATS : 0;
        }
        if (length > 3) {
            marks = UNGROUPED;
        } else if (at < to && length > 0 && text[at] != mark && text[from] != '+' && text[start] != '0') {
            at = readGroups(text, at, to, mark);
        }
        if (length > 1 && text[start] == '0') {
            return 0;
        }
        if (at < to) {
            return fraction(text, at, to, mark, length == 0 || text[start] == '0' ? 0 : length);
        }
        boolean phoneNumber = text[from] == '+' && length >= PHONE_DIGITS;
        if (phoneNumber || (marks == GROUPED && looksLikeAnAddress(text, start, to))) {
            return 0;
        }
        digits = text[start] == '0' ? 0 : Math.min(length, MAX_DIGITS);
        return integer(negative, text[start]);
    }

    private int readDigits(byte[] text, int from, int to) {
        long value = magnitude;
        int at = from;
        for (; at < to && isDigit(text[at]); at++) {
            value = value * 10 + (text[at] - '0');
        }
        magnitude = value;
        length += at - from;
        return at;
    }

    private int readGroups(byte[] text, int from, int to, char mark) {
        int width = separatorLength(text, from, to, mark);
        int at = from;
        while (width > 0 && at + width + 3 <= to && Arrays.equals(text, from, from + width, text, at, at + width)) {
            if (readDigits(text, at + width, to) != at + width + 3) {
                break;
            }
            at += width + 3;
            marks = GROUPED;
        }
        return at;
    }

    /** The other mark, a space, an apostrophe, or a no-break space. */
    private static int separatorLength(byte[] text, int at, int to, char mark) {
        int first = text[at] & 0xFF;
        if (first == (mark == '.' ? ',' : '.') || first == ' ' || first == '\'') {
            return 1;
        }
        if (first == 0xC2 && at + 1 < to && text[at + 1] == (byte) 0xA0) {
            return 2;
        }
        return first == 0xE2 && at + 2 < to && text[at + 1] == (byte) 0x80 && text[at + 2] == (byte) 0xAF ? 3 : 0;
    }

    /** 192.168.100.200 is grouped like a number. */
    private boolean looksLikeAnAddress(byte[] text, int from, int to) {
        if (length < 10 || length > 12 || to - from != length + 3 || text[to - 4] != '.') {
            return false;
        }
        long rest = magnitude;
        for (int group = 0; group < 3; group++, rest /= 1000) {
            if (rest % 1000 < 100 || rest % 1000 > 255) {
                return false;
            }
        }
        return rest <= 255;
    }

    private int integer(boolean negative, byte firstDigit) {
        // Twenty digits that start with 1 have wrapped round exactly when they read as less than 2^63.
        if (length > 20 || (length == 20 && (firstDigit != '1' || magnitude >= 0))) {
            return Fit.DECIMAL;
        }
        return negative && magnitude != 0
                ? FITS_BY_BITS[64 - Long.numberOfLeadingZeros(magnitude - 1)] & ~UNSIGNED
                : FITS_BY_BITS[64 - Long.numberOfLeadingZeros(magnitude)];
    }

    /** What follows the whole part: a fraction, an exponent, or both. */
    private int fraction(byte[] text, int from, int to, char mark, int whole) {
        int at = from;
        int scale = 0;
        int leadingZeros = 0;
        if (text[at] == mark) {
            int start = ++at;
            while (at < to && isDigit(text[at])) {
                at++;
            }
            if (at == start && (length == 0 || mark == ',')) {
                return 0;
            }
            scale = at - start;
            while (scale > 0 && text[start + scale - 1] == '0') {
                scale--;
            }
            while (whole == 0 && leadingZeros < scale && text[start + leadingZeros] == '0') {
                leadingZeros++;
            }
            marks |= FRACTION;
        }
        int exponent = 0;
        if (at < to) {
            if ((text[at++] | 0x20) != 'e' || at == to) {
                return 0;
            }
            int sign = text[at] == '-' ? -1 : 1;
            at += sign < 0 || text[at] == '+' ? 1 : 0;
            if (at == to || to - at > 3) {
                return 0;
            }
            for (; at < to; at++) {
                if (!isDigit(text[at])) {
                    return 0;
                }
                exponent = exponent * 10 + sign * (text[at] - '0');
            }
        }
        int size = whole - leadingZeros + exponent;
        int significant = whole - leadingZeros + scale;
        digits = Math.clamp(size, 0, MAX_DIGITS) | Math.clamp(scale - (long) exponent, 0, MAX_DIGITS) << 8;
        // A float is printed with at most 5 or 9 digits, so a longer value was not one.
        return (size <= 309 ? Fit.DECIMAL | Fit.FLOAT64 : 0)
                | (size <= 39 && significant <= 9 ? Fit.FLOAT32 : 0)
                | (size <= 4 && significant <= 5 ? Fit.FLOAT16 : 0);
    }

    static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    private static int[] fitsByBits() {
        var fits = new int[65];
        for (int bits = 0; bits < fits.length; bits++) {
            for (int size = 0; size < 4; size++) {
                fits[bits] |= (bits < 8 << size ? Fit.INT8 << size : 0) | (bits <= 8 << size ? Fit.UINT8 << size : 0);
            }
            fits[bits] |= Fit.DECIMAL
                    | (bits <= 11 ? Fit.FLOAT16 : 0)
                    | (bits <= 24 ? Fit.FLOAT32 : 0)
                    | (bits <= 63 ? Fit.FLOAT64 : 0);
        }
        return fits;
    }
}
