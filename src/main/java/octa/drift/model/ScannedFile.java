package octa.drift.model;

import java.util.Comparator;
import java.util.Map;
import octa.database.DatabaseTable;
import octa.drift.column.KnownColumns;
import octa.format.FileSchema;
import octa.format.SchemaReader;
import octa.format.Value;
import octa.schema.Schema;
import octa.storage.model.Entry;
import octa.table.TableFile;

/**
 * A file, or a table of a database, that gave columns.
 *
 * @param read what its reader found
 * @param schema the columns that it is grouped by: as its table's readers see them, fitted to the baseline, and
 *     respelled for {@code ignore_case}
 */
public record ScannedFile(Entry entry, Home home, FileSchema read, Schema schema) {
    public static final Comparator<ScannedFile> PATH_ORDER =
            (one, other) -> one.entry().path().compareTo(other.entry().path());

    /** Where its rows lie. */
    public sealed interface Home {}

    public record InFile(TableFile source, SchemaReader reader) implements Home {}

    public record InDatabase(DatabaseTable table) implements Home {}

    /** Only for a file. */
    public TableFile source() {
        return ((InFile) home).source();
    }

    /** Only for a file. */
    public SchemaReader reader() {
        return ((InFile) home).reader();
    }

    public boolean isFile() {
        return home instanceof InFile;
    }

    /** The values that its folders or its table's log give to whole columns. */
    public Map<String, Value> partition() {
        return isFile() ? source().partition() : Map.of();
    }

    public String name() {
        return entry().path().toString();
    }

    public ScannedFile with(Schema other) {
        return new ScannedFile(entry, home, read, other);
    }

    public KnownColumns shape() {
        return KnownColumns.of(read).with(schema);
    }
}
