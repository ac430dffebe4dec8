package octa.format.infer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.time.LocalDate;
import octa.format.Notation;
import octa.format.Notation.DateFormat;
import octa.format.Value;
import octa.format.text.Cells;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import org.jspecify.annotations.Nullable;

/** Gives the exact value of each cell of one column, by the type and notation that were inferred for it. */
public final class CellMeaning {
    private static final int SAFE_LONG_DIGITS = 18;
    private static final int MAX_EXPONENT = 10_000;
    /** As strptime has it: 69 is 1969, and 68 is 2068. */
    private static final int FIRST_SHORT_YEAR = 2069;

    private final DataType type;
    private final Notation notation;
    private final TemporalParser times = new TemporalParser();

    public CellMeaning(DataType type, Notation notation) {
        this.type = type;
        this.notation = notation;
    }

    /** Null for text, and for a date whose day and month cannot be told apart. */
    public @Nullable Value of(Cells row, int cell) {
        if (row.isEmpty(cell) || type == Simple.UTF8 || type == Simple.NULL) {
            return null;
        }
        byte[] text = row.bytes();
        if (type == Simple.BOOLEAN) {
            return new Value.Bool((text[row.from(cell)] | 0x20) == 't');
        }
        if (type == Simple.INT64 || type == Simple.FLOAT64) {
            boolean comma = notation.decimalComma() && !row.is(cell, Cells.Mark.NUMBER);
            return number(withoutGroups(text, row.from(cell), row.to(cell), comma ? ',' : '.'));
        }
        return temporal(times.parse(text, row.from(cell), row.to(cell)));
    }

    private static String withoutGroups(byte[] text, int from, int to, char mark) {
        var plain = new byte[to - from];
        int length = 0;
        for (int at = from; at < to; at++) {
            byte next = text[at];
            if (next == mark || next >= '0' || next == '-' || next == '+') {
                plain[length++] = next == mark ? (byte) '.' : next;
            }
        }
        return new String(plain, 0, length, ISO_8859_1);
    }

    /** The exact value of a number with a decimal point and no separators, or null if it is not one. */
    public static @Nullable Value number(String text) {
        if (text.isEmpty()) {
            return null;
        }
        int last = text.charAt(text.length() - 1) | 0x20;
        if (last == 'n' || last == 'f' || last == 'y') {
            double infinity = text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            return new Value.Real(last == 'n' ? Double.NaN : infinity, Double.SIZE);
        }
        try {
            var number = new BigDecimal(text);
            if (number.scale() == 0
                    && (number.precision() <= SAFE_LONG_DIGITS
                            || number.toBigInteger().bitLength() < Long.SIZE)) {
                return new Value.Int(number.longValue());
            }
            return Math.abs(number.scale()) > MAX_EXPONENT ? null : new Value.Decimal(number);
        } catch (NumberFormatException _) {
            return null;
        }
    }

    private @Nullable Value temporal(int fits) {
        if ((fits & Fit.TIME) != 0) {
            return new Value.Time(times.secondOfDay() * 1_000_000_000L + times.nano);
        }
        if ((fits & Fit.DATES) == 0) {
            return null;
        }
        // Where both orders fit, the parser holds the day first.
        boolean swap = (fits & Fit.DAY_FIRST) != 0
                && (fits & Fit.MONTH_FIRST) != 0
                && notation.dates().contains(DateFormat.MONTH_FIRST);
        if (swap && notation.dates().contains(DateFormat.DAY_FIRST) && times.day != times.month) {
            return null;
        }
        int year = times.shortYear && times.year >= FIRST_SHORT_YEAR ? times.year - 100 : times.year;
        long day = LocalDate.of(year, swap ? times.day : times.month, swap ? times.month : times.day)
                .toEpochDay();
        if (type == Simple.DATE32 && (fits & Fit.DATE) != 0) {
            return new Value.Date(day);
        }
        return (fits & Fit.DATE) != 0
                ? new Value.Timestamp(day * 86_400, 0)
                : new Value.Timestamp(day * 86_400 + times.secondOfDay() - times.offsetSeconds, times.nano);
    }
}
