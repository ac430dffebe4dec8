package octa.format.infer;

import octa.format.text.WordSet;

/** Says in which ways one value can be read. One file's reader uses it for every value in turn. */
public final class ValueParser {
    /** A longer value is text, whatever it holds. */
    public static final int MAX_LENGTH = 400;

    /** The marks of a number repeat this far to the left for a decimal comma, and its digits twice as far. */
    static final int COMMA_SHIFT = 8;

    private static final WordSet BOOLEANS = WordSet.anyCase("true", "false");
    private static final WordSet PLACEHOLDERS = WordSet.anyCase(
            "na",
            "n/a",
            "n.a.",
            "<na>",
            "nat",
            "nan",
            "null",
            "(null)",
            "<null>",
            "none",
            "nil",
            "\\n",
            "-",
            "--",
            ".",
            "?",
            "missing",
            "undefined",
            "#n/a",
            "#null!",
            "#div/0!",
            "#value!",
            "#ref!",
            "#name?",
            "#num!");

    private final NumberParser numbers = new NumberParser();
    private final TemporalParser times = new TemporalParser();

    /** {@link NumberParser#digits} of the last value, under each decimal mark. */
    int digits;

    /** {@link NumberParser#marks}, likewise. */
    int marks;

    /** Whether a trimmed value can only ever be text: no number, date or boolean, and nothing like NA. */
    public boolean isPlainText(byte[] text, int from, int to) {
        return to > from && parse(text, from, to, Fit.ALL) == 0 && placeholder(text, from, to) < 0;
    }

    /** Which of the words that people write for a missing value this is, from 0 to 31, or -1. */
    public static int placeholder(byte[] text, int from, int to) {
        return PLACEHOLDERS.indexOf(text, from, to);
    }

    /** The {@link Fit} of a value that is not empty. Kinds of value that are not {@code wanted} are not tried. */
    public long parse(byte[] text, int from, int to, long wanted) {
        digits = 0;
        marks = 0;
        if (to - from > MAX_LENGTH) {
            return 0;
        }
        long fits = (wanted & (Fit.NUMBERS | Fit.COMMA_NUMBERS)) != 0 ? number(text, from, to, wanted) : 0;
        if (fits == 0 && (wanted & Fit.TEMPORAL) != 0) {
            fits = times.parse(text, from, to);
        }
        return fits == 0 && (wanted & Fit.BOOLEAN) != 0 && BOOLEANS.contains(text, from, to) ? Fit.BOOLEAN : fits;
    }

    private long number(byte[] text, int from, int to, long wanted) {
        long fits = (wanted & Fit.NUMBERS) != 0 ? numbers.parse(text, from, to, '.') : 0;
        if (fits != 0) {
            digits = numbers.digits;
            marks = numbers.marks;
        }
        if ((wanted & Fit.COMMA_NUMBERS) != 0) {
            boolean sameEitherWay = fits != 0 && (marks & (NumberParser.FRACTION | NumberParser.GROUPED)) == 0;
            long withComma = sameEitherWay ? fits : numbers.parse(text, from, to, ',');
            if (withComma != 0) {
                fits |= withComma << Fit.COMMA_SHIFT;
                digits |= numbers.digits << (2 * COMMA_SHIFT);
                marks |= numbers.marks << COMMA_SHIFT;
            }
        }
        return fits;
    }

    /** Whether the last value, which gave {@code fits}, is a date whose year has two digits. */
    boolean hasShortYear(long fits) {
        return (fits & Fit.DATES) != 0 && times.shortYear;
    }
}
