package octa.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;
import octa.format.BatchConsumer;
import octa.format.Value;
import octa.schema.Schema;
import octa.storage.Folder;
import octa.storage.io.RangeFile;
import octa.storage.model.Entry;
import octa.table.log.FileMapping;
import octa.table.log.LiveFile;
import octa.table.log.RowDeletes;
import octa.table.log.StoredNames;
import octa.table.log.TableLayout;

/** A live file of a Delta or Iceberg table. */
record LoggedFile(Folder folder, Entry entry, LiveFile live, TableLayout layout) implements TableFile {
    @Override
    public String location() {
        return folder.nameOf(entry.path());
    }

    @Override
    public RangeFile open() {
        RangeFile file = folder.file(entry);
        String ending = "." + live.extension();
        return file.name().endsWith(ending) ? file : new Renamed(file, file.name() + ending);
    }

    @Override
    public Map<String, Value> partition() {
        return live.partition();
    }

    @Override
    public Schema columns(Schema stored) {
        return mapping(stored).columns();
    }

    @Override
    public Optional<Schema> storedNames(Schema stored) {
        return live.deletes() == null ? StoredNames.of(layout, stored, live.partition()) : Optional.empty();
    }

    @Override
    public Schema rowColumns(Schema stored) {
        return layout.schema();
    }

    @Override
    public BatchConsumer rows(Schema stored, BatchConsumer target) throws IOException {
        FileMapping mapping = mapping(stored);
        mapping.checkReadable();
        RowDeletes deletes = live.deletes();
        BatchConsumer mapped = target.after(mapping::map);
        if (deletes == null) {
            return mapped;
        }
        RowDeletes.Deleted deleted = LogFailures.guard("its deletes", () -> deletes.load(stored));
        return mapped.after(batch -> batch.select(
                batch.rowsWhere(row -> !deleted.contains(batch.numbers()[row] - 1, () -> batch.row(row)))));
    }

    @Override
    public boolean readsAsStored(Schema stored) {
        return live.deletes() == null && mapping(stored).isAsStored();
    }

    @Override
    public boolean hasRowsOf(TableFile other) {
        return other instanceof LoggedFile that
                && entry.path().equals(that.entry.path())
                && live.size() == that.live.size()
                && live.partition().equals(that.live.partition())
                && deletes().equals(that.deletes())
                && layout.readsLike(that.layout);
    }

    private Set<String> deletes() {
        return live.deletes() == null ? Set.of() : live.deletes().identity();
    }

    @Override
    public OptionalLong loggedRows() {
        return live.rows() == null || live.rows() < 0 ? OptionalLong.empty() : OptionalLong.of(live.rows());
    }

    @Override
    public OptionalLong afterDeletes(long stored) throws IOException {
        RowDeletes deletes = live.deletes();
        if (deletes == null) {
            return OptionalLong.of(stored);
        }
        // A damaged log may claim any number of rows.
        if (!deletes.areByPosition() || stored > Integer.MAX_VALUE) {
            return OptionalLong.empty();
        }
        RowDeletes.Deleted deleted = LogFailures.guard("its deletes", () -> deletes.load(layout.schema()));
        return OptionalLong.of(LongStream.range(0, stored)
                .filter(row -> !deleted.contains(row, () -> new Value[0]))
                .count());
    }

    private FileMapping mapping(Schema stored) {
        return new FileMapping(layout, stored, live.partition());
    }

    private record Renamed(RangeFile file, String name) implements RangeFile {
        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public byte[] read(long offset, int length) throws IOException {
            return file.read(offset, length);
        }

        @Override
        public InputStream stream(long offset) throws IOException {
            return file.stream(offset);
        }

        @Override
        public Optional<Path> localPath() {
            return file.localPath();
        }
    }
}
