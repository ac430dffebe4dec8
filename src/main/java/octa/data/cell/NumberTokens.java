package octa.data.cell;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Writes each number in one way only, whatever its type: as a long if it is one, else as a double, else as a decimal. */
final class NumberTokens {
    private static final double TWO_TO_63 = 0x1p63;
    private static final int MAX_LONG_DIGITS = 19;

    private NumberTokens() {}

    static void write(long number, boolean loose, RowBytes out) {
        if (loose) {
            write((double) number, true, out);
        } else {
            out.word(RowBytes.INTEGER, number);
        }
    }

    static void write(double number, boolean loose, RowBytes out) {
        // This gives every NaN the same bits, and adding zero turns -0.0 into 0.0.
        long bits = Double.doubleToLongBits(number + 0.0);
        if (loose) {
            out.word(RowBytes.LOOSE, bits);
        } else if (number == Math.rint(number) && number >= -TWO_TO_63 && number < TWO_TO_63) {
            out.word(RowBytes.INTEGER, (long) number);
        } else {
            out.word(RowBytes.DOUBLE, bits);
        }
    }

    static void write(BigDecimal stored, boolean loose, RowBytes out) {
        if (loose) {
            double near = stored.doubleValue();
            if (Double.isFinite(near) && (near != 0 || stored.signum() == 0)) {
                write(near, true, out);
                return;
            }
        }
        BigDecimal number = stored.stripTrailingZeros();
        BigInteger digits = number.unscaledValue();
        if (number.scale() <= 0
                && (long) number.precision() - number.scale() <= MAX_LONG_DIGITS
                && number.toBigInteger().bitLength() < Long.SIZE) {
            out.word(RowBytes.INTEGER, number.longValue());
        } else if (isDouble(number, digits)) {
            out.word(RowBytes.DOUBLE, Double.doubleToLongBits(number.doubleValue()));
        } else {
            out.tag(RowBytes.DECIMAL);
            out.word(RowBytes.COUNT, number.scale());
            out.string(digits.toByteArray());
            out.tag(RowBytes.END);
        }
    }

    private static boolean isDouble(BigDecimal number, BigInteger digits) {
        // A binary fraction ends in 5 when it is written in decimal, which rules out most decimals at once.
        if (number.scale() > 0 && digits.bitLength() < Long.SIZE && digits.longValue() % 5 != 0) {
            return false;
        }
        double near = number.doubleValue();
        return Double.isFinite(near) && new BigDecimal(near).compareTo(number) == 0;
    }
}
