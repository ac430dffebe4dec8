package octa.format.infer;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the exact value of a number from text, and how it is spelled. The fields describe the last one read. */
public final class NumberText {
    /** The decimal marks under which text is a number. */
    public static final int POINT = 1;

    public static final int COMMA = 2;

    /** With both marks: they give different numbers, as for 1.234. */
    public static final int EITHER = 4;

    /** It is too long for the types that drift infers. */
    public static final int LONG = 8;

    private static final int SAFE_LONG_DIGITS = 18;

    private final NumberParser parser = new NumberParser();

    /** The value is {@code unscaled} over ten to the {@code places}, unless {@code big} or {@code notFinite} has it. */
    public long unscaled;

    public @Nullable BigDecimal big;

    /** NaN or an infinity; otherwise 0. */
    public double notFinite;

    /** The digits after the decimal mark, and how many of the last of them are zeros. */
    public int places;

    public int trailingZeros;
    public int wholeDigits;
    public boolean leadingZero;
    public boolean plus;

    /** The exponent as it is written, or null. */
    public @Nullable String exponent;

    private byte[] text = {};
    private int from;
    private int to;

    /** For digits with at most a minus and one mark: that mark, or 0. Otherwise -1. */
    private int plainMark;

    /** Takes trimmed text that is not empty, and returns its marks: 0 if it is no number, as drift sees it. */
    public int parse(byte[] bytes, int start, int end) {
        text = bytes;
        from = start;
        to = end;
        if (scanPlain()) {
            if (plainMark == 0) {
                return POINT | COMMA;
            }
            boolean mayGroup = places == 3 && wholeDigits <= 3 && bytes[end - 4 - wholeDigits] != '0';
            return mayGroup ? POINT | COMMA | EITHER : plainMark == '.' ? POINT : COMMA;
        }
        plainMark = -1;
        int point = parser.parse(bytes, start, end, '.');
        boolean marked = (parser.marks & NumberParser.FRACTION) != 0;
        int comma = parser.parse(bytes, start, end, ',');
        marked |= (parser.marks & NumberParser.FRACTION) != 0;
        int marks = (point != 0 ? POINT : 0) | (comma != 0 ? COMMA : 0);
        return marks
                | (marks == (POINT | COMMA) && marked ? EITHER : 0)
                | (marks != 0 && ((point | comma) & (Fit.INT64 | Fit.FLOAT64)) == 0 ? LONG : 0);
    }

    /** As {@link #parse}, but it also takes zeros or a plus sign in front, which make drift type a value as text. */
    public int parsePadded(byte[] bytes, int start, int end) {
        int first = bytes[start] == '+' || bytes[start] == '-' ? start + 1 : start;
        while (first + 1 < end && bytes[first] == '0' && NumberParser.isDigit(bytes[first + 1])) {
            first++;
        }
        if (first == end || (bytes[first] != '.' && !NumberParser.isDigit(bytes[first]))) {
            return 0;
        }
        int marks = parse(bytes, first, end);
        from = start;
        plainMark = -1;
        return marks;
    }

    /** Sets the fields, under a mark that the text was found to fit. It may be called for each mark in turn. */
    public void read(boolean decimalComma) {
        char mark = decimalComma ? ',' : '.';
        if (plainMark != 0 && plainMark != mark) {
            plainMark = -1;
            readAny(mark);
        }
    }

    /** Nearly all numbers are like this, and are read in one loop. */
    private boolean scanPlain() {
        byte[] bytes = text;
        int start = bytes[from] == '-' ? from + 1 : from;
        if (to - start > SAFE_LONG_DIGITS + 1) {
            return false;
        }
        long value = 0;
        int markAt = to;
        for (int at = start; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = 10 * value + digit;
            } else if (markAt == to && (bytes[at] == '.' || bytes[at] == ',')) {
                markAt = at;
            } else {
                return false;
            }
        }
        wholeDigits = markAt - start;
        if (wholeDigits == 0
                || wholeDigits > SAFE_LONG_DIGITS
                || markAt == to - 1
                || (wholeDigits > 1 && bytes[start] == '0')) {
            return false;
        }
        plainMark = markAt == to ? 0 : bytes[markAt];
        places = markAt == to ? 0 : to - markAt - 1;
        trailingZeros = 0;
        while (trailingZeros < places && bytes[to - 1 - trailingZeros] == '0') {
            trailingZeros++;
        }
        unscaled = start > from ? -value : value;
        big = null;
        notFinite = 0;
        exponent = null;
        leadingZero = false;
        plus = false;
        return true;
    }

    private void readAny(char mark) {
        var plain = new StringBuilder(to - from);
        for (int at = from; at < to; at++) {
            byte next = text[at];
            if (next == mark || next >= '0' || next == '-' || next == '+') {
                plain.append(next == mark ? '.' : (char) (next | 0x20));
            }
        }
        String number = plain.toString();
        char last = number.charAt(number.length() - 1);
        plus = text[from] == '+';
        if (last == 'n' || last == 'f' || last == 'y') {
            double infinity = text[from] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            notFinite = last == 'n' ? Double.NaN : infinity;
            return;
        }
        int start = plus || text[from] == '-' ? 1 : 0;
        int end = number.indexOf('e') < 0 ? number.length() : number.indexOf('e');
        int point = number.indexOf('.') < 0 ? end : number.indexOf('.');
        notFinite = 0;
        big = new BigDecimal(number);
        exponent = end == number.length() ? null : number.substring(end + 1);
        wholeDigits = point - start;
        leadingZero = wholeDigits > 1 && number.charAt(start) == '0';
        places = Math.max(0, end - point - 1);
        trailingZeros = 0;
        while (trailingZeros < places && number.charAt(end - 1 - trailingZeros) == '0') {
            trailingZeros++;
        }
    }

    /** Whether the last number read is written without a sign, although it is not zero. */
    public boolean lacksSign() {
        return !plus && text[from] != '-' && (big == null ? unscaled != 0 : big.signum() != 0);
    }
}
