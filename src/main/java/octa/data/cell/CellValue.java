package octa.data.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;

/** One canonical cell, as {@link CellKind} describes it. A loop fills the same one again for each cell. */
public final class CellValue {
    private static final int NANO_DIGITS = 9;

    public int kind;
    public long word;
    public int extra;
    public byte[] bytes = {};
    public int from;
    public int to;

    /** Reads the token at a place, and returns the place after it. */
    public int read(byte[] tokens, int at) {
        kind = tokens[at] & CellKind.MASK;
        word = wordAt(tokens, at);
        extra = 0;
        bytes = tokens;
        from = afterWord(tokens, at);
        if (CellKind.hasExtra(kind)) {
            extra = (int) wordAt(tokens, from);
            from = afterWord(tokens, from);
        }
        to = CellKind.hasBytes(kind) ? from + (int) word : from;
        return to;
    }

    /** The place after the token at a place. */
    public static int skip(byte[] tokens, int at) {
        int kind = tokens[at] & CellKind.MASK;
        int next = afterWord(tokens, at);
        return CellKind.hasBytes(kind)
                ? next + (int) wordAt(tokens, at)
                : CellKind.hasExtra(kind) ? afterWord(tokens, next) : next;
    }

    private static long wordAt(byte[] tokens, int at) {
        long folded = TokenBuffer.read(tokens, at + 1, (tokens[at] & 0xFF) >> 4);
        return folded >>> 1 ^ -(folded & 1);
    }

    private static int afterWord(byte[] tokens, int at) {
        return at + 1 + ((tokens[at] & 0xFF) >> 4);
    }

    public CellValue copy() {
        var copy = new CellValue();
        copy.kind = kind;
        copy.word = word;
        copy.extra = extra;
        copy.bytes = Arrays.copyOfRange(bytes, from, to);
        copy.to = to - from;
        return copy;
    }

    public boolean isSame(CellValue other) {
        return kind == other.kind
                && (CellKind.hasBytes(kind)
                        ? Arrays.equals(bytes, from, to, other.bytes, other.from, other.to)
                        : word == other.word && extra == other.extra);
    }

    public boolean isNull() {
        return kind == CellKind.NULL;
    }

    public boolean isString() {
        return kind == CellKind.STRING || kind == CellKind.EMPTY;
    }

    /** A finite one. */
    public boolean isNumber() {
        return kind == CellKind.INTEGER || kind == CellKind.DOUBLE || kind == CellKind.DECIMAL || kind == CellKind.BIG;
    }

    public boolean isWhole() {
        return kind == CellKind.INTEGER
                || (kind == CellKind.DOUBLE ? toDouble() == Math.rint(toDouble()) : isNumber() && exact().scale() <= 0);
    }

    /** A timestamp that is not infinite, a time of day or a duration. */
    public boolean isTime() {
        return kind >= CellKind.TIMESTAMP
                && kind <= CellKind.DURATION
                && word != Long.MAX_VALUE
                && word != Long.MIN_VALUE;
    }

    /** Of a number, or the seconds of a time. */
    public BigDecimal exact() {
        return switch (kind) {
            case CellKind.INTEGER -> BigDecimal.valueOf(word);
            case CellKind.DOUBLE -> new BigDecimal(toDouble());
            case CellKind.DECIMAL -> BigDecimal.valueOf(word, extra);
            case CellKind.BIG -> new BigDecimal(text());
            default -> BigDecimal.valueOf(word).add(BigDecimal.valueOf(extra, NANO_DIGITS));
        };
    }

    /** As {@link #exact}, but a double counts as its shortest spelling, which is the number that people mean by it. */
    public BigDecimal decimal() {
        return kind == CellKind.DOUBLE ? BigDecimal.valueOf(toDouble()) : exact();
    }

    /** Of a number, finite or not. */
    public double toDouble() {
        return switch (kind) {
            case CellKind.INTEGER -> (double) word;
            case CellKind.DOUBLE, CellKind.NOT_FINITE -> Double.longBitsToDouble(word);
            case CellKind.DECIMAL ->
                extra > 0 && extra <= FloatSpellings.MAX_PLACES
                        ? FloatSpellings.nearest(word, extra)
                        : exact().doubleValue();
            default -> exact().doubleValue();
        };
    }

    /** Of a string. */
    public String text() {
        return new String(bytes, from, to - from, UTF_8);
    }
}
