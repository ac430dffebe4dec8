package octa.data.column;

import octa.schema.ColumnKey;

/**
 * A top-level column that is read.
 *
 * @param key finds it among a part's columns, by {@link ColumnPlan#places}
 */
public record PlanColumn(ColumnKey key, ColumnNode node) {
    public String name() {
        return node.path();
    }
}
