package octa.schema;

import java.util.List;
import java.util.Optional;
import octa.schema.DataType.Decimal;
import octa.schema.DataType.Simple;

/** The part of {@link Promotion} for integers, floats and decimals. It tracks the widest of each, then picks a type. */
final class NumberPromotion {
    private static final List<Simple> SIGNED = List.of(Simple.INT8, Simple.INT16, Simple.INT32, Simple.INT64);
    private static final List<Simple> UNSIGNED = List.of(Simple.UINT8, Simple.UINT16, Simple.UINT32, Simple.UINT64);
    private static final List<Simple> FLOATS = List.of(Simple.FLOAT16, Simple.FLOAT32, Simple.FLOAT64);

    /** The most digits that an integer of 8, 16, 32 and 64 bits can have. */
    private static final List<Integer> SIGNED_DIGITS = List.of(3, 5, 10, 19);

    private static final List<Integer> UNSIGNED_DIGITS = List.of(3, 5, 10, 20);

    /** The most digits that a decimal of 32, 64, 128 and 256 bits can have. */
    private static final List<Integer> DECIMAL_DIGITS = List.of(9, 18, 38, 76);

    private static final int NONE = -1;

    // The widest of each kind, as an index into its list.
    private int signed = NONE;
    private int unsigned = NONE;
    private int floating = NONE;

    /** The index of the narrowest float that holds every integer; past the end if none does. */
    private int floatForIntegers = NONE;

    private int decimalBits;
    private long wholeDigits = Long.MIN_VALUE;
    private long scale = Long.MIN_VALUE;

    private NumberPromotion() {}

    static Optional<DataType> common(List<Typed> types) {
        var needs = new NumberPromotion();
        for (Typed typed : types) {
            if (!needs.add(typed)) {
                return Optional.empty();
            }
        }
        return needs.pick();
    }

    /** False if the type is not a number. */
    private boolean add(Typed typed) {
        DataType type = typed.type();
        if (type instanceof Decimal decimal) {
            decimalBits = Math.max(decimalBits, decimal.bits());
            digits((long) decimal.precision() - decimal.scale(), decimal.scale());
        } else if (SIGNED.contains(type)) {
            int width = SIGNED.indexOf(type);
            signed = Math.max(signed, width);
            // Inference calls every whole number Int64, however small, so Float64 is taken to hold it.
            floatForIntegers =
                    Math.max(floatForIntegers, typed.inferred() ? Math.min(width, FLOATS.size() - 1) : width);
            digits(SIGNED_DIGITS.get(width), 0);
        } else if (UNSIGNED.contains(type)) {
            int width = UNSIGNED.indexOf(type);
            unsigned = Math.max(unsigned, width);
            floatForIntegers = Math.max(floatForIntegers, width);
            digits(UNSIGNED_DIGITS.get(width), 0);
        } else if (FLOATS.contains(type)) {
            floating = Math.max(floating, FLOATS.indexOf(type));
        } else {
            return false;
        }
        return true;
    }

    private void digits(long beforePoint, long afterPoint) {
        wholeDigits = Math.max(wholeDigits, beforePoint);
        scale = Math.max(scale, afterPoint);
    }

    private Optional<DataType> pick() {
        if (floating != NONE) {
            return decimalBits > 0 ? Optional.empty() : at(FLOATS, Math.max(floating, floatForIntegers));
        }
        if (decimalBits > 0) {
            return decimal();
        }
        return signed == NONE ? at(UNSIGNED, unsigned) : at(SIGNED, Math.max(signed, unsigned + 1));
    }

    private Optional<DataType> decimal() {
        long precision = wholeDigits + scale;
        for (int width = 0; width < DECIMAL_DIGITS.size(); width++) {
            int bits = 32 << width;
            if (bits >= decimalBits && precision <= DECIMAL_DIGITS.get(width)) {
                return Optional.of(new Decimal(bits, (int) precision, (int) scale));
            }
        }
        return Optional.empty();
    }

    private static Optional<DataType> at(List<Simple> types, int index) {
        return index < types.size() ? Optional.of(types.get(index)) : Optional.empty();
    }
}
