package octa.format.infer;

import java.util.ArrayList;
import java.util.List;
import octa.format.FormatException;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/** Infers the type of one column of a text table, and what stands in the way of a better one. */
public final class TextColumn {
    private static final int MAX_PLACEHOLDERS = 4;

    private final Profile profile;
    private final boolean commaFirst;
    /** What the column would fit without its placeholders, such as NA, and without one stray piece of text. */
    private long others = Fit.ALL;

    private long typedCount;
    private int marks;
    private boolean shortYears;
    private int placeholderSet;
    private final List<String> placeholders = new ArrayList<>(0);
    private long placeholderLine;
    private @Nullable String stray;
    private long strayLine;

    public TextColumn(MemoryBudget budget, boolean commaFirst) throws FormatException {
        this.profile = new Profile(budget);
        this.commaFirst = commaFirst;
    }

    /** Whether it is text, and no later value can change anything. */
    public boolean isSettled() {
        return others == 0;
    }

    public void add(ValueParser parser, Cells row, int cell) throws FormatException {
        long fits = parser.parse(row.bytes(), row.from(cell), row.to(cell), row.is(cell, Cells.Mark.TEXT) ? 0 : others);
        if (profile.isNews(fits, parser.digits) && profile.fits() != 0) {
            profile.add(fits, parser.digits, row.line(), row.text(cell));
        }
        if (fits == 0) {
            addText(row, cell);
            return;
        }
        if ((others & ~fits) != 0) {
            others = Fit.both(others, fits);
        }
        marks |= parser.marks;
        shortYears |= parser.hasShortYear(fits);
        typedCount++;
    }

    public void addNull(long line) {
        profile.addNull(line);
    }

    private void addText(Cells row, int cell) {
        int placeholder = ValueParser.placeholder(row.bytes(), row.from(cell), row.to(cell));
        if (placeholder < 0 && stray != null) {
            others = 0;
        } else if (placeholder < 0) {
            stray = Profile.shorten(row.text(cell));
            strayLine = row.line();
        } else if ((placeholderSet & 1 << placeholder) == 0 && placeholders.size() < MAX_PLACEHOLDERS) {
            placeholderLine = placeholders.isEmpty() ? row.line() : placeholderLine;
            placeholderSet |= 1 << placeholder;
            placeholders.add(row.text(cell));
        }
    }

    public boolean hasShortYears() {
        return shortYears;
    }

    public boolean isEmpty() {
        return profile.isEmpty();
    }

    /** Empty where there is none. */
    public String firstValue() {
        return isEmpty() ? "" : profile.witnesses().getFirst().value();
    }

    /** The ways in which the values that are not text can be read, or 0 if there are none. */
    public long typedFits() {
        return typedCount == 0 ? 0 : others;
    }

    public DataType type() {
        return isEmpty() ? Simple.NULL : Fit.narrowest(Fit.resolve(profile.fits(), usesDecimalComma()));
    }

    private boolean usesDecimalComma() {
        return profile.usesDecimalComma(commaFirst);
    }

    public void remember(Findings findings) {
        findings.remember(profile, usesDecimalComma(), (numberMarks() & NumberParser.GROUPED) != 0);
    }

    /** Says so where placeholders, a number's spelling or one row at either end make the column text. */
    public void explain(String name, String unit, long firstLine, long lastLine, Findings findings) {
        if (stray != null && isOddlyWrittenNumber(stray)) {
            findings.warn(
                    "odd-number",
                    name,
                    "column " + Profile.shorten(name) + " is text, since loaders do not read \"" + stray + "\" on "
                            + unit + " " + strayLine + " as a number");
            return;
        }
        boolean comma = (others & Fit.COMMA_NUMBERS) != 0 && (commaFirst || (others & Fit.NUMBERS) == 0);
        DataType without = Fit.narrowest(Fit.resolve(typedFits(), comma));
        if (without == Simple.UTF8 || type() != Simple.UTF8) {
            return;
        }
        String start = "column " + Profile.shorten(name) + " would be " + without + " but for ";
        if (stray == null) {
            var options = new StringBuilder();
            for (String placeholder : placeholders) {
                boolean safeInAShell = placeholder.matches("[A-Za-z/.]+");
                options.append(placeholder.startsWith("-") ? " --null-value=" : " --null-value ")
                        .append(safeInAShell ? placeholder : "'" + placeholder + "'");
            }
            findings.warn(
                    "null-like-value",
                    name + options,
                    start + "\"" + String.join("\", \"", placeholders) + "\" (first on " + unit + " " + placeholderLine
                            + "); if that means no value, pass" + options + " (null_values)");
        } else if (placeholders.isEmpty()
                && typedCount > 1
                && (strayLine == firstLine || strayLine == lastLine)
                && !stray.matches(".*\\d.*")) {
            findings.warn(
                    "odd-row",
                    name,
                    start + "\"" + stray + "\" on " + unit + " " + strayLine + ", which may be a row of "
                            + (strayLine == firstLine ? "units" : "totals")
                            + "; remove the row"
                            + (strayLine == firstLine ? "" : ", pass --footer-rows (footer_rows) 1")
                            + ", or name the value with --null-value (null_values)");
        }
    }

    /** Among plain numbers: one with a typographic or trailing minus, in brackets, or in full-width digits. */
    private boolean isOddlyWrittenNumber(String value) {
        return typedCount > 0 && value.matches("[−–][\\d.,]+|\\([\\d.,]+\\)|[\\d.,]+-|[－．，]*[０-９][０-９．，]*");
    }

    /** The thousands separator is left to the table, since one column that has it speaks for the file. */
    public void describeSpelling(Findings findings) {
        long fits = isEmpty() ? 0 : profile.fits();
        if ((numberMarks() & NumberParser.FRACTION) != 0) {
            findings.spelled("decimal mark", usesDecimalComma() ? "comma" : "point");
        } else if ((fits & Fit.BOOLEAN) != 0) {
            String first = firstValue();
            String capital = Character.isUpperCase(first.charAt(1)) ? "TRUE" : "True";
            findings.spelled("booleans", Character.isUpperCase(first.charAt(0)) ? capital : "true");
        } else if ((fits & Fit.DATES) != 0) {
            int spellings = (int) (fits & Fit.DATE_SPELLINGS);
            findings.spelled("dates", dateSpelling(spellings));
            if (spellings == Fit.DAY_FIRST || spellings == Fit.MONTH_FIRST) {
                findings.spelled("order of day and month", spellings == Fit.DAY_FIRST ? "D/M/Y" : "M/D/Y");
            }
        }
    }

    public int numberMarks() {
        if (type() != Simple.INT64 && type() != Simple.FLOAT64) {
            return 0;
        }
        return usesDecimalComma() ? marks >> ValueParser.COMMA_SHIFT : marks;
    }

    /** The order of day and month is an aspect of its own, since a file may not show it. */
    private static String dateSpelling(int spellings) {
        boolean numeric = (spellings & (Fit.DAY_FIRST | Fit.MONTH_FIRST)) != 0;
        return numeric
                ? "D/M/Y or M/D/Y"
                : Fit.dateFormats(spellings).iterator().next().toString();
    }
}
