package octa.table;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import octa.format.BatchConsumer;
import octa.format.Value;
import octa.schema.Schema;
import octa.storage.io.RangeFile;
import octa.storage.model.Entry;

/** One file of a table. In each method, {@code stored} is the schema that the file's reader found. */
public sealed interface TableFile permits PlainFile, LoggedFile {
    Entry entry();

    /** The file's full path or URL. */
    String location();

    /** The name of a live file ends in its format's extension, whatever it is called in storage. */
    RangeFile open();

    /** The values that the file's folders or the table's log give to whole columns, by column name. */
    Map<String, Value> partition();

    /**
     * The columns that drift judges: a plain file's own, and for a live file the table's. Where a live file does not
     * fit the table, its own column or type shows instead.
     */
    Schema columns(Schema stored);

    /**
     * The stored columns in their own order and types, under the table's names, for a loader that reads the file by
     * itself. Empty if only a reader of the table's log gets the rows right, as when some are deleted.
     */
    Optional<Schema> storedNames(Schema stored);

    /** The columns of {@link #rows}. A plain file gains, at the end and as text, the partition keys that it lacks. */
    Schema rowColumns(Schema stored);

    /**
     * Returns the consumer to hand to the file's reader. It passes the table's rows on to {@code target}, with columns
     * mapped, partition values added and deleted rows left out. It fails if the file does not fit its table.
     */
    BatchConsumer rows(Schema stored, BatchConsumer target) throws IOException;

    /** True if the rows are just the stored ones plus {@link #partition}: no deletes or column mapping apply. */
    boolean readsAsStored(Schema stored);

    /** For files of two versions of one table: whether they are one file, with the same deletes and the same mapping of columns. */
    default boolean hasRowsOf(TableFile other) {
        return false;
    }

    /** How many rows it stores, if the table's log says so. */
    default OptionalLong loggedRows() {
        return OptionalLong.empty();
    }

    /** How many of its {@code stored} rows are the table's. Empty if only their values can tell. */
    default OptionalLong afterDeletes(long stored) throws IOException {
        return OptionalLong.of(stored);
    }
}
