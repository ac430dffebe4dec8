package octa.data.model;

import java.util.List;
import octa.data.rule.Rules;
import octa.run.Warning;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one pair of tables.
 *
 * @param path empty unless tables were paired by their paths
 * @param present whether each side has a table here, even one that could not be read
 * @param sameBytes whether every part was found byte for byte on the other side
 */
public record TableVerdict(
        String path,
        Rules rules,
        Both<Boolean> present,
        Both<Long> rowCounts,
        Both<SideRead> read,
        ColumnFindings columns,
        RowDifferences rows,
        boolean sameBytes,
        List<SkippedPart> skipped,
        List<Warning> warnings) {
    public TableVerdict withWarnings(List<Warning> all) {
        return new TableVerdict(path, rules, present, rowCounts, read, columns, rows, sameBytes, skipped, all);
    }

    public Both<List<String>> columnsOnlyIn() {
        return columns.onlyIn();
    }

    public boolean hasTable(Role side) {
        return present.get(side);
    }

    /** The side that lacks a table which the other has. */
    public @Nullable Role absentFrom() {
        return present.older().equals(present.newer()) ? null : present.older() ? Role.NEW : Role.OLD;
    }

    public boolean complete() {
        return skipped.stream().allMatch(SkippedPart::harmless);
    }

    /** Whether a difference was found, which an incomplete comparison can do too. */
    public boolean differs() {
        return absentFrom() != null
                || rows.count() > 0
                || (complete() && !rowCounts.older().equals(rowCounts.newer()))
                || !columnsOnlyIn().older().isEmpty()
                || !columnsOnlyIn().newer().isEmpty();
    }

    public boolean sameData() {
        return complete() && !differs();
    }
}
