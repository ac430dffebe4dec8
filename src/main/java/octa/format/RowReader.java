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
     * Gives every row to {@code rows}, in memory that does not grow with their number. Nothing is repaired or passed
     * over in silence: a damaged file fails with {@link FormatException}, perhaps after some of its rows.
     *
     * @param schema what {@link #rowSchema} gave for this file with these options
     */
    void readRows(RangeFile file, FileSchema schema, ReadOptions options, RowConsumer rows, Run run) throws IOException;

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

    /** False for a format that writes null and the empty string alike. */
    default boolean tellsNullFromEmpty() {
        return true;
    }

    /** What a row's number counts: "line" or "row". */
    default String rowUnit() {
        return "row";
    }
}
