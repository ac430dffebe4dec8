package octa.data.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.LongStream;

/** Writes each number in one way only, whatever its type: as a long if it is one, else as a double, else as a decimal. */
public final class NumberCells {
    private static final double TWO_TO_63 = 0x1p63;
    private static final int MAX_LONG_DIGITS = 19;
    private static final int DOUBLE_BITS = 53;

    /** All the powers of five that a long holds. */
    private static final long[] FIVES =
            LongStream.iterate(1, power -> 5 * power).limit(28).toArray();

    private NumberCells() {}

    public static void set(CellColumn out, int row, double number) {
        if (number == Math.rint(number) && number >= -TWO_TO_63 && number < TWO_TO_63) {
            out.set(row, CellKind.INTEGER, (long) number);
        } else {
            // This gives every NaN the same bits.
            out.set(
                    row,
                    Double.isFinite(number) ? CellKind.DOUBLE : CellKind.NOT_FINITE,
                    Double.doubleToLongBits(number));
        }
    }

    /** The number {@code unscaled} over ten to the {@code scale}. */
    public static void set(CellColumn out, int row, long unscaled, int scale) {
        long digits = unscaled;
        int places = scale;
        while (places > 0 && digits % 10 == 0) {
            digits /= 10;
            places--;
        }
        if (places == 0) {
            out.set(row, CellKind.INTEGER, digits);
        } else if (places < 0) {
            set(out, row, BigDecimal.valueOf(digits, places));
        } else if (digits % 5 == 0 && isDouble(digits, places)) {
            long numerator = digits / FIVES[places];
            set(out, row, Math.scalb((double) numerator, -places));
        } else {
            out.set(row, CellKind.DECIMAL, digits, places);
        }
    }

    public static void set(CellColumn out, int row, BigDecimal stored) {
        BigDecimal number = stored.stripTrailingZeros();
        BigInteger digits = number.unscaledValue();
        boolean fitsLong = digits.bitLength() < Long.SIZE;
        if (fitsLong && number.scale() >= 0) {
            set(out, row, digits.longValue(), number.scale());
        } else if (number.scale() < 0
                && (long) number.precision() - number.scale() <= MAX_LONG_DIGITS
                && number.toBigInteger().bitLength() < Long.SIZE) {
            out.set(row, CellKind.INTEGER, number.longValue());
        } else if (Double.isFinite(number.doubleValue())
                && new BigDecimal(number.doubleValue()).compareTo(number) == 0) {
            set(out, row, number.doubleValue());
        } else {
            byte[] text = number.toString().getBytes(UTF_8);
            out.setBytes(row, CellKind.BIG, text, 0, text.length);
        }
    }

    /** A decimal is a binary fraction if the fives cancel out of it. What is then left is odd. */
    private static boolean isDouble(long digits, int places) {
        return places < FIVES.length
                && digits % FIVES[places] == 0
                && Math.abs(digits / FIVES[places]) < 1L << DOUBLE_BITS;
    }
}
