package octa.data.encode;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import octa.data.cell.SeededHash;
import octa.data.column.CellReading;
import octa.data.column.ColumnNode;
import octa.data.column.ColumnPlan;
import octa.data.column.Doubt;
import octa.data.column.PlanColumn;

/** What all the encoders of one pass share. {@code readings} are by the nodes' ids. */
public record Encoding(ColumnPlan plan, List<CellReading> readings, SeededHash hash) {
    public CellReading of(ColumnNode node) {
        return readings.get(node.id());
    }

    /** What is in doubt about a column, or about anything inside it. */
    public Set<Doubt> doubts(PlanColumn column) {
        Set<Doubt> doubts = EnumSet.noneOf(Doubt.class);
        column.node().tree().forEach(node -> doubts.addAll(of(node).doubts()));
        return doubts;
    }
}
