package octa.drift.model;

import java.util.Comparator;
import java.util.List;
import octa.drift.column.ColumnRules;
import org.jspecify.annotations.Nullable;

/**
 * The whole answer of a scan, before any cap.
 *
 * @param whole the one table, or the sum of all of them
 * @param tables in path order; null unless the scan was per folder
 */
public record DriftResult(
        String location,
        DriftScope scope,
        @Nullable Baseline baseline,
        TableDrift whole,
        @Nullable List<TableDrift> tables) {
    /** The baseline's rules, if there is one. */
    public ColumnRules rules() {
        return baseline == null ? ColumnRules.NONE.ignoringCase(scope.ignoreCase()) : baseline.rules();
    }

    /** True if some drift is bad enough to fail the check. */
    public boolean fails() {
        return whole.drift().stream().anyMatch(scope::fails);
    }

    /** The tables with breaking drift, then other drift, then the incomplete ones, then the rest. */
    public List<TableDrift> tablesWorstFirst() {
        Comparator<TableDrift> worstFirst = Comparator.<TableDrift, Boolean>comparing(
                        table -> !table.hasDrift(Severity.BREAKING))
                .thenComparing(table -> !table.hasDrift())
                .thenComparing(TableDrift::complete);
        return tables == null
                ? List.of(whole)
                : tables.stream().sorted(worstFirst).toList();
    }
}
