package octa.data.column;

import octa.format.infer.NumberText;

/** The formats that could have written every number seen so far. If none is left, the values may be codes or releases. */
public final class NumberFormats {
    /** The bits below this one are for so many fixed places, as in 1.50 and 2.00. */
    private static final int MOST_PLACES = 39;

    /** 1.5 and 2. */
    private static final long SHORTEST = 1L << 40;

    /** 1.5 and 2.0. */
    private static final long POINT_ZERO = 1L << 41;

    /** From here on, 1.50e+00 with so many places. */
    private static final int SCIENTIFIC = 42;

    private static final int MOST_SCIENTIFIC_PLACES = 21;

    private long formats = -1;

    /** Bit 0 is for no padding, and each other for zeros in front up to that width, as in month=03. */
    private long widths = -1;

    private boolean plus;
    private boolean noSign;

    public void add(NumberText number) {
        if (number.notFinite != 0) {
            return;
        }
        String exponent = number.exponent;
        long fewest = number.places == 0
                ? SHORTEST
                : number.trailingZeros == 0 ? SHORTEST | POINT_ZERO : number.places == 1 ? POINT_ZERO : 0;
        formats &= exponent == null
                ? fewest | 1L << Math.min(number.places, MOST_PLACES)
                : scientific(number, exponent, fewest);
        long width = 1L << Math.min(number.wholeDigits, Long.SIZE - 2);
        widths &= number.leadingZero ? width : 2 * width - 1;
        plus |= number.plus;
        noSign = noSign || number.lacksSign();
    }

    /** A number that its file marks as one has no spelling of its own. It rules out only formats that pad fractions. */
    public void addMarked(NumberText number) {
        if (number.notFinite == 0 && number.places > number.trailingZeros) {
            formats &= SHORTEST | POINT_ZERO;
        }
    }

    /** Formats write one digit before the point. Those that choose use an exponent only for the very large or small. */
    private static long scientific(NumberText number, String exponent, long fewest) {
        int power = Integer.parseInt(exponent);
        boolean likeACode = number.places == 0 && Character.isDigit(exponent.charAt(0)) && power < 15;
        if (number.wholeDigits != 1 || likeACode) {
            return 0;
        }
        long chosen = number.places == 0 ? SHORTEST | POINT_ZERO : fewest;
        return 1L << (SCIENTIFIC + Math.min(number.places, MOST_SCIENTIFIC_PLACES))
                | (power < -2 || power > 4 ? chosen : 0);
    }

    /** What a number's spelling has beyond its shortest form; 0 for nothing. */
    public static long surplus(NumberText number) {
        return number.notFinite != 0
                ? 0
                : number.trailingZeros
                        | (number.leadingZero ? (long) number.wholeDigits << 12 : 0)
                        | (number.plus ? 1L << 24 : 0)
                        | (number.exponent == null ? 0 : (long) number.exponent.hashCode() << Integer.SIZE | 1L << 25);
    }

    void add(NumberFormats other) {
        formats &= other.formats;
        widths &= other.widths;
        plus |= other.plus;
        noSign |= other.noSign;
    }

    boolean anyFits() {
        return formats != 0 && widths != 0 && !(plus && noSign);
    }
}
