package octa.format;

import java.io.IOException;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** The reader of a format whose rows can be read too. */
public interface RowReader extends SchemaReader {
    /**
     * Gives every row to {@code rows}, in memory that does not grow with their number. Nothing is repaired or passed
     * over in silence: a damaged file fails with {@link FormatException}, perhaps after some of its rows.
     *
     * @param schema what {@link #read} gave for this file with these options
     */
    void readRows(RangeFile file, FileSchema schema, ReadOptions options, RowConsumer rows, Run run) throws IOException;

    /** False for a format that writes null and the empty string alike. */
    default boolean tellsNullFromEmpty() {
        return true;
    }

    /** What a row's number counts: "line" or "row". */
    default String rowUnit() {
        return "row";
    }
}
