package octa.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import octa.format.BatchConsumer;
import octa.format.ColumnVector;
import octa.format.FormatException;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import octa.storage.Folder;
import octa.storage.io.RangeFile;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;

/** A file of a plain folder. Only the {@code key=value} folders below the table's {@code root} give it columns. */
record PlainFile(Folder folder, EntryPath root, Entry entry, boolean isOneFile) implements TableFile {
    @Override
    public String location() {
        return isOneFile ? folder.location().toString() : folder.nameOf(entry.path());
    }

    @Override
    public RangeFile open() {
        return folder.file(entry);
    }

    @Override
    public Map<String, Value> partition() {
        return PartitionFolders.values(root, entry.path());
    }

    @Override
    public Schema columns(Schema stored) {
        return stored;
    }

    @Override
    public Optional<Schema> storedNames(Schema stored) {
        return Optional.of(stored);
    }

    @Override
    public Schema rowColumns(Schema stored) {
        List<Column> columns = new ArrayList<>(stored.columns());
        notStored(stored).keySet().forEach(key -> columns.add(new Column(key, Simple.UTF8)));
        return columns.size() == stored.columns().size() ? stored : new Schema(columns);
    }

    @Override
    public BatchConsumer rows(Schema stored, BatchConsumer target) throws FormatException {
        ShreddedVariants.refuse(stored);
        List<ColumnVector> added =
                notStored(stored).values().stream().map(ColumnVector::constant).toList();
        return added.isEmpty()
                ? target
                : target.after(batch -> batch.with(
                        Stream.concat(batch.columns().stream(), added.stream()).toList()));
    }

    @Override
    public boolean readsAsStored(Schema stored) {
        return true;
    }

    private Map<String, Value> notStored(Schema stored) {
        Map<String, Value> values = partition();
        stored.columns().forEach(column -> values.remove(column.name()));
        return values;
    }
}
