package octa.format.infer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import octa.format.FormatException;
import octa.format.text.MemoryBudget;

/**
 * What the values of one column or field have shown so far. It keeps only the few that ruled out a type or needed more
 * digits, because the first value that does not fit any given type is always one of those.
 */
public final class Profile {
    private static final int SIGNS = 0x80808080;
    private static final int VALUE_LENGTH = 80;
    private static final int WITNESS_BYTES = 200;

    /** A value that was kept, with what the column fitted after it. For a list, {@code digits} is its length. */
    record Witness(long line, String value, long fits, int digits) {}

    private final List<Witness> witnesses = new ArrayList<>(2);
    private final MemoryBudget budget;
    private long fits = Fit.ALL;
    private int digits;
    private long firstNull;

    Profile(MemoryBudget budget) throws FormatException {
        this.budget = budget;
        budget.charge(WITNESS_BYTES);
    }

    long fits() {
        return fits;
    }

    List<Witness> witnesses() {
        return witnesses;
    }

    boolean isEmpty() {
        return witnesses.isEmpty();
    }

    /** The first line that has no value, or 0. */
    long firstNull() {
        return firstNull;
    }

    /** A line of 0 changes nothing. */
    void addNull(long line) {
        if (firstNull == 0) {
            firstNull = line;
        }
    }

    /** True if the value rules out a type or needs more digits. */
    boolean isNews(long valueFits, int valueDigits) {
        // Compares the four counts at once: a byte loses its sign bit where the value's count is greater.
        return (fits & ~valueFits) != 0 || (((digits | SIGNS) - valueDigits) & SIGNS) != SIGNS;
    }

    void add(long valueFits, int valueDigits, long line, String value) throws FormatException {
        int most = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            most |= Math.max(digits >> shift & 0xFF, valueDigits >> shift & 0xFF) << shift;
        }
        digits = most;
        keep(valueFits, digits, line, value);
    }

    void addList(int length, long line) throws FormatException {
        boolean same = isEmpty() || witnesses.getFirst().digits() == length;
        int listFits = Fit.LIST | (same ? Fit.SAME_LENGTH : 0);
        if (isNews(listFits, 0)) {
            keep(listFits, length, line, length == 0 ? "[]" : "[…]");
        }
    }

    /** Takes in what other profiles saw, as if their values had come here in the order of their lines. */
    void addAll(List<Profile> others) throws FormatException {
        List<Witness> all = others.stream()
                .flatMap(other -> other.witnesses.stream())
                .sorted(Comparator.comparingLong(Witness::line))
                .toList();
        for (Witness witness : all) {
            if ((witness.fits() & Fit.LIST) != 0) {
                addList(witness.digits(), witness.line());
            } else if (isNews(witness.fits(), witness.digits())) {
                add(witness.fits(), witness.digits(), witness.line(), witness.value());
            }
        }
    }

    private void keep(long valueFits, int size, long line, String value) throws FormatException {
        budget.charge(WITNESS_BYTES);
        fits = Fit.both(fits, valueFits);
        witnesses.add(new Witness(line, shorten(value), fits, size));
    }

    /** The decimal mark that reads more of the column wins, and the preferred one where both read as much. */
    boolean usesDecimalComma(boolean preferred) {
        for (Witness witness : witnesses) {
            boolean point = (witness.fits() & Fit.NUMBERS) != 0;
            boolean comma = (witness.fits() & Fit.COMMA_NUMBERS) != 0;
            if (point != comma) {
                return comma;
            }
        }
        return preferred;
    }

    public static String shorten(String value) {
        if (value.length() <= VALUE_LENGTH) {
            return value;
        }
        boolean splitsAPair = Character.isLowSurrogate(value.charAt(VALUE_LENGTH));
        return value.substring(0, splitsAPair ? VALUE_LENGTH - 1 : VALUE_LENGTH) + "…";
    }
}
