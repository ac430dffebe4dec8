package octa.data.cell;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/**
 * Which float a decimal stands for. It stands for its nearest one if nothing was lost between them: that float, printed
 * with as many digits or with the fewest that tell it from its neighbours, is the same decimal again.
 */
public final class FloatSpellings {
    /** Up to this many places, the arithmetic in doubles below is exact enough. */
    public static final int MAX_PLACES = 18;

    private static final long EXACT_IN_A_DOUBLE = 1L << 53;

    /** A double keeps any number of up to 15 digits apart from all others. */
    private static final long SAFE_DIGITS = 1_000_000_000_000_000L;

    private static final double[] TENS = LongStream.iterate(1, power -> 10 * power)
            .limit(MAX_PLACES + 1)
            .asDoubleStream()
            .toArray();

    private FloatSpellings() {}

    public static double powerOfTen(int places) {
        return TENS[places];
    }

    /** The double nearest to {@code unscaled} over ten to the {@code places}. */
    public static double nearest(long unscaled, int places) {
        double guess = (double) unscaled / TENS[places];
        boolean exact = unscaled > -EXACT_IN_A_DOUBLE && unscaled < EXACT_IN_A_DOUBLE;
        return exact ? guess : guess + shortfall(guess, unscaled, places) / TENS[places];
    }

    /** The float of this width that the decimal stands for; NaN if there is none. */
    public static double standsFor(long unscaled, int places, int bits) {
        double near = nearest(unscaled, places);
        if (bits == Double.SIZE && Math.abs(unscaled) < SAFE_DIGITS) {
            return near;
        }
        double stored = bits == Double.SIZE ? near : (float) near;
        return bits != Short.SIZE && Math.abs(shortfall(stored, unscaled, places)) < 0.499
                ? stored
                : standsFor(BigDecimal.valueOf(unscaled, places), bits);
    }

    public static double standsFor(BigDecimal number, int bits) {
        double near = nearest(number, bits);
        if (!Double.isFinite(near)) {
            return Double.NaN;
        }
        BigDecimal digits = number.stripTrailingZeros();
        boolean same = shortest(near, bits).compareTo(number) == 0
                || printsAs(near, number, RoundingMode.HALF_EVEN)
                || printsAs(near, number, RoundingMode.HALF_UP)
                || (digits.scale() >= 0 && printsAs(near, digits, RoundingMode.HALF_EVEN));
        return same ? near : Double.NaN;
    }

    private static boolean printsAs(double value, BigDecimal number, RoundingMode rounding) {
        return new BigDecimal(value).setScale(number.scale(), rounding).compareTo(number) == 0;
    }

    /** How far a double lies below the decimal, in units of the decimal's last place. */
    private static double shortfall(double near, long unscaled, int places) {
        double product = near * TENS[places];
        long whole = (long) product;
        return (double) (unscaled - whole) - (product - (double) whole) - Math.fma(near, TENS[places], -product);
    }

    /** The spelling with the fewest digits that gives this finite float of this width again. */
    public static BigDecimal shortest(double value, int bits) {
        // Java always prints two digits, which is one too many for the very smallest floats.
        if (bits == Double.SIZE && Math.abs(value) >= Double.MIN_NORMAL) {
            return BigDecimal.valueOf(value);
        }
        if (bits == Float.SIZE && Math.abs(value) >= Float.MIN_NORMAL) {
            return new BigDecimal(Float.toString((float) value));
        }
        if (value == 0) {
            return BigDecimal.valueOf(0, 1);
        }
        var exact = new BigDecimal(value);
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (nearest(rounded, bits) == value) {
                return rounded;
            }
        }
    }

    private static double nearest(BigDecimal number, int bits) {
        return switch (bits) {
            case Double.SIZE -> number.doubleValue();
            case Float.SIZE -> number.floatValue();
            default -> Float.float16ToFloat(Float.floatToFloat16(number.floatValue()));
        };
    }
}
