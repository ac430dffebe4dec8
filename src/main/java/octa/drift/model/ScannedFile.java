package octa.drift.model;

import java.util.Comparator;
import octa.drift.column.KnownColumns;
import octa.format.FileSchema;
import octa.format.SchemaReader;
import octa.schema.Schema;
import octa.storage.model.Entry;
import octa.table.TableFile;

/**
 * A file that gave columns.
 *
 * @param read what its reader found
 * @param schema the columns that it is grouped by: as its table's readers see them, fitted to the baseline, and
 *     respelled for {@code ignore_case}
 */
public record ScannedFile(TableFile source, SchemaReader reader, FileSchema read, Schema schema) {
    public static final Comparator<ScannedFile> PATH_ORDER =
            (one, other) -> one.entry().path().compareTo(other.entry().path());

    public Entry entry() {
        return source.entry();
    }

    public String name() {
        return entry().path().toString();
    }

    public ScannedFile with(Schema other) {
        return new ScannedFile(source, reader, read, other);
    }

    public KnownColumns shape() {
        return KnownColumns.of(read).with(schema);
    }
}
