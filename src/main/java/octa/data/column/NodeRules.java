package octa.data.column;

import java.util.List;
import octa.data.rule.CellType;
import octa.data.rule.Tolerance;
import org.jspecify.annotations.Nullable;

/**
 * What the user said of one column. It holds for all that is inside the column too.
 *
 * @param tolerances those that name it, or else those that name no column
 */
public record NodeRules(
        boolean trims, boolean foldsCase, @Nullable CellType type, List<Tolerance> tolerances) {
    static final NodeRules NONE = new NodeRules(false, false, null, List.of());

    NodeRules exactly() {
        return new NodeRules(trims, foldsCase, type, List.of());
    }

    /** Whether a tolerance applies that names no column. */
    public boolean hasGeneralTolerance() {
        return !tolerances.isEmpty() && tolerances.getFirst().column() == null;
    }
}
