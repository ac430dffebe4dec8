package octa.data.cause;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Optional;
import octa.data.cell.CellValue;
import octa.data.cell.ValueText;
import octa.data.model.Cause;

/** Numbers that were all multiplied by one factor. A key is the factor's leading bits. */
final class Scaled implements ChangePattern {
    /** The bits of a quotient that rounding may have touched. */
    private static final int NOISE = 12;

    private static final MathContext SHOWN = new MathContext(10);

    @Override
    public void look(CellValue older, CellValue newer, PatternCounts counts) {
        double factor = older.isNumber() && newer.isNumber() ? newer.toDouble() / older.toDouble() : 0;
        // Large numbers that all grew by a little also have nearly one quotient.
        if (Double.isFinite(factor) && factor != 0 && Math.abs(factor - 1) > 1e-3) {
            counts.add((Double.doubleToLongBits(factor) + (1 << (NOISE - 1))) >> NOISE)
                    .witness(older.word);
        }
    }

    @Override
    public Optional<Cause> explain(PatternCounts counts, Subject subject) {
        return counts.commonest(count -> count.isVaried() || isPowerOfTen(factor(count)))
                .map(count -> subject.cause("scaled", count.rows, subject.column() + claim(factor(count)), null));
    }

    private static String claim(BigDecimal factor) {
        if (factor.compareTo(BigDecimal.ONE.negate()) == 0) {
            return " has the opposite sign";
        }
        BigDecimal inverse = BigDecimal.ONE.divide(factor, new MathContext(8)).stripTrailingZeros();
        return factor.signum() > 0 && inverse.scale() <= 0
                ? " was divided by " + ValueText.decimal(inverse)
                : " is " + ValueText.decimal(factor) + " times as large";
    }

    private static boolean isPowerOfTen(BigDecimal factor) {
        return factor.unscaledValue().abs().equals(BigInteger.ONE);
    }

    private static BigDecimal factor(PatternCounts.Count count) {
        double factor = Math.clamp(Double.longBitsToDouble(count.key << NOISE), -Double.MAX_VALUE, Double.MAX_VALUE);
        return BigDecimal.valueOf(factor == 0 ? Double.MIN_VALUE : factor)
                .round(SHOWN)
                .stripTrailingZeros();
    }
}
