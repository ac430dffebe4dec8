package octa.format;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import octa.run.Run;
import octa.schema.Column;
import octa.storage.io.RangeFile;

/** The reader of a format whose rows can be read too. */
public interface RowReader extends SchemaReader {
    /**
     * Gives every row to {@code batches}, in memory that does not grow with their number. Nothing is repaired or passed
     * over in silence: a damaged file fails with {@link FormatException}, perhaps after some of its rows.
     *
     * @param schema what {@link #rowSchema} gave for this file with these options
     */
    void readBatches(RangeFile file, FileSchema schema, ReadOptions options, BatchConsumer batches, Run run)
            throws IOException;

    /** As {@link #readBatches}, a row at a time. */
    default void readRows(RangeFile file, FileSchema schema, ReadOptions options, RowConsumer rows, Run run)
            throws IOException {
        readBatches(file, schema, options, BatchConsumer.byRow(rows), run);
    }

    /**
     * A reader that takes the columns of a large file from its first rows, so that the file is read only once. If later
     * rows do not bear them out, it fails with {@link SampleMisled}.
     */
    default RowReader bySample() {
        return this;
    }

    /** The file must be read with the columns that all of its rows give. */
    final class SampleMisled extends IOException {
        private static final long serialVersionUID = 1L;
    }

    /** The columns of the rows. They differ from those of {@link #read} only where a declared type does not bind the values. */
    default FileSchema rowSchema(RangeFile file, ReadOptions options, Run run) throws IOException {
        return read(file, options, run);
    }

    /** The number of rows, where the file says it without their being read. */
    default OptionalLong rowCount(RangeFile file) throws IOException {
        return OptionalLong.empty();
    }

    /** Up to {@code count} readers for as many threads, which between them give each row of a file once. */
    default List<RowReader> shares(int count) {
        return List.of(this);
    }

    /** Reads the rows to find out. */
    @Override
    default Map<String, Boolean> hasNulls(RangeFile file, ReadOptions options, Set<String> columns, Run run)
            throws IOException {
        FileSchema schema = rowSchema(file, options, run);
        List<Column> all = schema.schema().columns();
        var hasNull = new boolean[all.size()];
        RowConsumer look = (_, cells) -> {
            for (int i = 0; i < cells.length; i++) {
                hasNull[i] |= cells[i] instanceof Value.Null;
            }
        };
        readRows(file, schema, options, look, run);
        var answers = new HashMap<String, Boolean>();
        for (int i = 0; i < hasNull.length; i++) {
            answers.merge(all.get(i).name(), hasNull[i], Boolean::logicalOr);
        }
        answers.keySet().retainAll(columns);
        return answers;
    }

    /** Whether a file of no bytes is a table without rows. Otherwise it is a write that failed. */
    default boolean mayBeEmpty(String extension) {
        return false;
    }

    /** What a row's number counts: "line" or "row". */
    default String rowUnit() {
        return "row";
    }
}
