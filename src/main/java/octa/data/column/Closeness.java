package octa.data.column;

import java.math.BigDecimal;
import octa.data.cell.CellValue;
import octa.data.model.Both;
import octa.data.rule.Tolerance;
import org.jspecify.annotations.Nullable;

/** The tolerances of one node. Two values are close if any of them allows it. */
public final class Closeness {
    /** Nearer than this to the limit, in parts of the larger value, doubles cannot tell on which side of it a pair lies. */
    private static final double MARGIN = 1e-15;

    private final BigDecimal relative;
    private final BigDecimal absolute;
    private final BigDecimal seconds;
    private final double nearRelative;
    private final double nearAbsolute;
    private final boolean sparesWholeNumbers;

    private Closeness(NodeRules rules, boolean sparesWholeNumbers) {
        this.relative = amount(rules, Tolerance.Measure.RELATIVE);
        this.absolute = amount(rules, Tolerance.Measure.ABSOLUTE);
        this.seconds = amount(rules, Tolerance.Measure.DURATION);
        this.nearRelative = relative.doubleValue();
        this.nearAbsolute = absolute.doubleValue();
        this.sparesWholeNumbers = sparesWholeNumbers;
    }

    /** Null for a node that is compared exactly. */
    public static @Nullable Closeness of(ColumnNode node, Both<SideFacts> facts) {
        // Whole numbers are ids and counts. They are so too if a gap has made one side write them as floats.
        boolean whole = facts.list().stream().anyMatch(side -> !side.of(node).has(ColumnFacts.FRACTION));
        return node.rules().tolerances().isEmpty()
                ? null
                : new Closeness(node.rules(), whole && node.rules().hasGeneralTolerance());
    }

    private static BigDecimal amount(NodeRules rules, Tolerance.Measure measure) {
        return rules.tolerances().stream()
                .filter(tolerance -> tolerance.measure() == measure)
                .map(Tolerance::amount)
                .findFirst()
                .orElse(BigDecimal.ZERO);
    }

    /** For two cells that are not the same. */
    public boolean holds(CellValue one, CellValue other) {
        if (one.isTime() && other.isTime() && one.kind == other.kind) {
            return seconds.signum() > 0
                    && one.exact().subtract(other.exact()).abs().compareTo(seconds) <= 0;
        }
        if (!one.isNumber() || !other.isNumber() || (sparesWholeNumbers && one.isWhole() && other.isWhole())) {
            return false;
        }
        double x = one.toDouble();
        double y = other.toDouble();
        double larger = Math.max(Math.abs(x), Math.abs(y));
        double room = Math.max(nearRelative * larger, nearAbsolute) - Math.abs(x - y);
        if (Math.abs(room) > MARGIN * larger && Double.isFinite(room)) {
            return room > 0;
        }
        BigDecimal limit = one.decimal()
                .abs()
                .max(other.decimal().abs())
                .multiply(relative)
                .max(absolute);
        return limit.signum() > 0
                && one.decimal().subtract(other.decimal()).abs().compareTo(limit) <= 0;
    }
}
