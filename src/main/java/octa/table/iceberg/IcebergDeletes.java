package octa.table.iceberg;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import octa.format.FormatException;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import octa.table.log.FileMapping;
import octa.table.log.LoggedPath;
import octa.table.log.RowDeletes;
import octa.table.log.TableColumn;
import octa.table.log.TableLayout;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.types.Types.NestedField;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/** Applies deletion vectors, position deletes and equality deletes. The library says which belong to a data file. */
final class IcebergDeletes {
    private final IcebergFiles io;
    private final IcebergColumns columns;
    private final TableLayout layout;

    // One delete file can apply to thousands of data files, so it is kept for as long as memory allows.
    private final Cache<String, Map<Value, Roaring64Bitmap>> positions =
            Caffeine.newBuilder().softValues().build();
    private final Cache<String, Set<List<Value>>> keys =
            Caffeine.newBuilder().softValues().build();

    IcebergDeletes(IcebergFiles io, IcebergColumns columns, TableLayout layout) {
        this.io = io;
        this.columns = columns;
        this.layout = layout;
    }

    RowDeletes of(FileScanTask task, Map<String, Value> partition) {
        String dataFile = task.file().location();
        List<DeleteFile> deletes = task.deletes();
        return new RowDeletes() {
            @Override
            public List<LoggedPath> files() {
                return deletes.stream().map(IcebergDeletes.this::path).toList();
            }

            @Override
            public Set<String> identity() {
                return deletes.stream()
                        .map(delete -> delete.contentOffset() + " " + delete.location())
                        .collect(Collectors.toSet());
            }

            @Override
            public boolean areByPosition() {
                return deletes.stream().noneMatch(delete -> delete.content() == FileContent.EQUALITY_DELETES);
            }

            @Override
            public Deleted load(Schema stored) throws IOException {
                List<Deleted> tests = new ArrayList<>();
                Map<List<Integer>, List<Set<List<Value>>>> byFields = new HashMap<>();
                for (DeleteFile delete : deletes) {
                    if (delete.content() == FileContent.EQUALITY_DELETES) {
                        byFields.computeIfAbsent(delete.equalityFieldIds(), _ -> new ArrayList<>())
                                .add(keys.get(delete.location(), _ -> readKeys(delete)));
                    } else {
                        tests.add(delete.format() == FileFormat.PUFFIN ? vector(delete) : positions(delete, dataFile));
                    }
                }
                for (var group : byFields.entrySet()) {
                    FileMapping mapping = mapping(keyColumns(group.getKey()), stored, partition);
                    tests.add((_, cells) -> {
                        List<Value> key = key(mapping, group.getKey().size(), cells.get());
                        return group.getValue().stream().anyMatch(deleted -> deleted.contains(key));
                    });
                }
                return (position, cells) -> tests.stream().anyMatch(test -> test.contains(position, cells));
            }
        };
    }

    private RowDeletes.Deleted vector(DeleteFile delete) throws IOException {
        byte[] blob =
                io.root().open(path(delete)).read(delete.contentOffset(), Math.toIntExact(delete.contentSizeInBytes()));
        PositionDeleteIndex index = PositionDeleteIndex.deserialize(blob, delete);
        return (position, _) -> index.isDeleted(position);
    }

    private RowDeletes.Deleted positions(DeleteFile delete, String dataFile) {
        Roaring64Bitmap deleted =
                positions.get(delete.location(), _ -> readPositions(delete)).get(new Value.Text(dataFile));
        return (position, _) -> deleted != null && deleted.contains(position);
    }

    private Map<Value, Roaring64Bitmap> readPositions(DeleteFile delete) {
        Map<Value, Roaring64Bitmap> byFile = new HashMap<>();
        List<TableColumn> wanted = List.of(
                required(MetadataColumns.DELETE_FILE_PATH, Simple.UTF8),
                required(MetadataColumns.DELETE_FILE_POS, Simple.INT64));
        read(
                delete,
                wanted,
                row -> byFile.computeIfAbsent(row.getFirst(), _ -> new Roaring64Bitmap())
                        .addLong(((Value.Int) row.getLast()).value()));
        return byFile;
    }

    private Set<List<Value>> readKeys(DeleteFile delete) {
        Set<List<Value>> deleted = new HashSet<>();
        try {
            read(
                    delete,
                    keyColumns(delete.equalityFieldIds()).stream()
                            .map(IcebergDeletes::required)
                            .toList(),
                    deleted::add);
        } catch (FormatException e) {
            throw new UncheckedIOException(e);
        }
        return deleted;
    }

    private void read(DeleteFile delete, List<TableColumn> wanted, Consumer<List<Value>> rows) {
        long[] count = {0};
        try {
            io.root().readRows(path(delete), IcebergScan.extension(delete), stored -> {
                FileMapping mapping = mapping(wanted, stored, Map.of());
                return (_, cells) -> {
                    rows.accept(key(mapping, wanted.size(), cells));
                    count[0]++;
                };
            });
            if (count[0] != delete.recordCount()) {
                throw new FormatException(
                        FormatException.Code.CORRUPT,
                        "its delete file " + path(delete).text() + " has " + count[0] + " rows, but the table says "
                                + delete.recordCount());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<TableColumn> keyColumns(List<Integer> fieldIds) throws FormatException {
        List<TableColumn> selected = new ArrayList<>();
        for (int id : fieldIds) {
            selected.add(columns.select(id));
        }
        return selected;
    }

    private FileMapping mapping(List<TableColumn> wanted, Schema stored, Map<String, Value> partition)
            throws FormatException {
        var mapping = new FileMapping(layout.with(wanted), stored, partition);
        mapping.checkReadable();
        return mapping;
    }

    /** A nested field is taken out of its structs, so that it is null where one of them is. */
    private static List<Value> key(FileMapping mapping, int width, Value[] cells) {
        var key = new Value[width];
        mapping.map(cells, key);
        for (int i = 0; i < width; i++) {
            while (key[i] instanceof Value.Struct struct) {
                key[i] = struct.values().getFirst();
            }
        }
        return List.of(key);
    }

    private LoggedPath path(DeleteFile delete) {
        return io.locate().apply(delete.location());
    }

    private static TableColumn required(NestedField field, Simple type) {
        return new TableColumn(new Column(field.name(), type, field.fieldId()), List.of(field.name()), null, List.of());
    }

    /** A delete file that lacked its key column would otherwise delete the rows in which that is null. */
    private static TableColumn required(TableColumn key) {
        return new TableColumn(
                key.column(),
                key.storedNames(),
                null,
                key.children().stream().map(IcebergDeletes::required).toList());
    }
}
