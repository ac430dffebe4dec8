package octa.data.match;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import octa.data.cell.CellColumn;
import octa.data.cell.RowHashes;
import octa.data.column.ColumnPlan;
import octa.data.column.PlanColumn;
import octa.data.encode.Encoding;
import octa.data.encode.RowEncoder;
import octa.format.Batch;

/** Hashes the rows of batches, a column at a time. Every pass does so through this class, so all agree on the buckets. */
final class RowHasher {
    /** Is shown each column's cells, which are valid only during the call. */
    interface Witness {
        void see(int column, CellColumn cells);
    }

    /** Of the key, or without one of the whole row. */
    final RowHashes keys;

    /** Of all that is certain. */
    final RowHashes rows;

    /** Of the cells that no tolerance touches, and of the same with every residue. These are kept only in a doubt. */
    final RowHashes firm;

    final RowHashes exact;

    private final ColumnPlan plan;
    private final CellColumn cells;
    private final boolean[] doubtful;
    private final int[] order;
    private final int firmCount;
    private final boolean anyDoubt;

    RowHasher(Encoding encoding) {
        this.plan = encoding.plan();
        List<PlanColumn> columns = plan.compared();
        this.cells = new CellColumn(encoding.hash());
        this.doubtful = new boolean[columns.size()];
        IntStream.range(0, doubtful.length)
                .forEach(column ->
                        doubtful[column] = !encoding.doubts(columns.get(column)).isEmpty());
        this.anyDoubt = IntStream.range(0, doubtful.length).anyMatch(column -> doubtful[column]);
        IntPredicate loose = column -> plan.keyCount() > 0
                && columns.get(column)
                        .node()
                        .tree()
                        .anyMatch(node -> !node.rules().tolerances().isEmpty()
                                && !encoding.of(node).kind().isString());
        this.order = IntStream.concat(
                        IntStream.range(0, columns.size()).filter(loose.negate()),
                        IntStream.range(0, columns.size()).filter(loose))
                .toArray();
        this.firmCount =
                (int) IntStream.range(0, columns.size()).filter(loose.negate()).count();
        this.rows = new RowHashes(encoding.hash());
        this.keys = plan.keyCount() == 0 ? rows : new RowHashes(encoding.hash());
        this.firm = anyDoubt ? new RowHashes(encoding.hash()) : rows;
        this.exact = anyDoubt ? new RowHashes(encoding.hash()) : rows;
    }

    boolean anyDoubt() {
        return anyDoubt;
    }

    boolean isDoubtful(int column) {
        return doubtful[column];
    }

    /** Only {@link #keys}. */
    void hashKeys(RowEncoder encoder, Batch batch, Witness witness) {
        keys.start(batch.size());
        for (int column = 0; column < (plan.keyCount() == 0 ? order.length : plan.keyCount()); column++) {
            encoder.encode(batch, plan.compared().get(column), cells);
            keys.add(cells);
            witness.see(column, cells);
        }
    }

    void hash(RowEncoder encoder, Batch batch, Witness witness) {
        rows.start(batch.size());
        if (anyDoubt) {
            exact.start(batch.size());
        }
        for (int done = 1; done <= order.length; done++) {
            int column = order[done - 1];
            encoder.encode(batch, plan.compared().get(column), cells);
            rows.add(cells);
            if (doubtful[column]) {
                exact.add(cells.residues, cells.residues);
            }
            witness.see(column, cells);
            if (done == plan.keyCount()) {
                keys.copy(rows);
            }
            if (anyDoubt && done == firmCount) {
                firm.copy(rows);
            }
        }
        if (anyDoubt) {
            exact.add(firm.high, firm.low);
        }
    }
}
