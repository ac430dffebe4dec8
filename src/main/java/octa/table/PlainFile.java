package octa.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import octa.format.FormatException;
import octa.format.RowConsumer;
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
    public RowConsumer rows(Schema stored, RowConsumer target) throws FormatException {
        ShreddedVariants.refuse(stored);
        Value[] added = notStored(stored).values().toArray(Value[]::new);
        if (added.length == 0) {
            return target;
        }
        int width = stored.columns().size();
        var row = new Value[width + added.length];
        return new Forwarding(target) {
            @Override
            public void row(long number, Value[] cells) throws IOException {
                System.arraycopy(cells, 0, row, 0, width);
                System.arraycopy(added, 0, row, width, added.length);
                target.row(number, row);
            }
        };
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

    private abstract static class Forwarding implements RowConsumer {
        private final RowConsumer target;

        Forwarding(RowConsumer target) {
            this.target = target;
        }

        @Override
        public void leftOut(String what, String remedy, String content) {
            target.leftOut(what, remedy, content);
        }
    }
}
