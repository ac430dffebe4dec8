package octa.drift;

import java.util.Comparator;
import octa.format.FileSchema;
import octa.format.SchemaReader;
import octa.schema.Schema;
import octa.storage.Entry;

/**
 * A file that gave columns.
 *
 * @param read what its reader found
 * @param schema what it is grouped by: the same, after the baseline and {@code ignore_case} have had their say
 */
record Table(Entry entry, SchemaReader reader, FileSchema read, Schema schema) {
    static final Comparator<Table> PATH_ORDER = (one, other) -> one.entry.path().compareTo(other.entry.path());

    String name() {
        return entry.path().toString();
    }

    Table with(Schema other) {
        return new Table(entry, reader, read, other);
    }

    Shape shape() {
        return Shape.of(read).with(schema);
    }
}
