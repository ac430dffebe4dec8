package octa.format;

import java.io.IOException;
import java.util.function.UnaryOperator;

/** Takes the rows of one file a batch at a time, in the file's order and on one thread. */
public interface BatchConsumer {
    void batch(Batch rows) throws IOException;

    /** As {@link RowConsumer#leftOut}. */
    default void leftOut(String what, String remedy, String content) {}

    /** The last {@code count} rows were nothing but delimiters, which a spreadsheet also writes for rows that were cleared. */
    default void endsInEmptyRows(long count) {}

    /** A consumer that builds the values of each row for another. */
    static BatchConsumer byRow(RowConsumer rows) {
        return new BatchConsumer() {
            @Override
            public void batch(Batch batch) throws IOException {
                for (int row = 0; row < batch.size(); row++) {
                    rows.row(batch.numbers()[row], batch.row(row));
                }
            }

            @Override
            public void leftOut(String what, String remedy, String content) {
                rows.leftOut(what, remedy, content);
            }
        };
    }

    /** A consumer that hands each batch on to this one after a change. */
    default BatchConsumer after(UnaryOperator<Batch> change) {
        BatchConsumer target = this;
        return new BatchConsumer() {
            @Override
            public void batch(Batch rows) throws IOException {
                target.batch(change.apply(rows));
            }

            @Override
            public void leftOut(String what, String remedy, String content) {
                target.leftOut(what, remedy, content);
            }

            @Override
            public void endsInEmptyRows(long count) {
                target.endsInEmptyRows(count);
            }
        };
    }
}
