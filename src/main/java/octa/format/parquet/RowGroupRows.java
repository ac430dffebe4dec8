package octa.format.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.FileWindow;
import octa.format.support.ReadAhead;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;
import octa.schema.Types;
import octa.storage.io.RangeFile;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** Puts the rows of one row group together from its columns, by their repetition and definition levels. */
final class RowGroupRows {
    /** Gives the next value of a column or field. */
    @FunctionalInterface
    private interface Assembler {
        Value next() throws FormatException;
    }

    /** Decoding many values of one column in a row is much quicker than going from column to column. */
    private static final int MAX_BATCH_ROWS = 256;

    private static final int BATCH_BYTES = 256 << 10;

    private final List<PageBuffer> buffers;
    private final List<ColumnMetaData> chunks = new ArrayList<>();
    private final List<LeafCursor> leaves = new ArrayList<>();
    private final ReadAhead bytes;

    private RowGroupRows(RangeFile file, RowGroup group, List<PageBuffer> buffers) throws IOException {
        this.buffers = buffers;
        long start = Long.MAX_VALUE;
        long end = 0;
        for (ColumnChunk column : Objects.requireNonNull(group.columns)) {
            if (column.isSetCrypto_metadata()) {
                throw new FormatException(
                        FormatException.Code.ENCRYPTED, "encrypted: a column cannot be read without its key");
            }
            if (column.file_path != null && !column.file_path.isEmpty()) {
                throw Refusals.unsupported("rows that lie in another file");
            }
            ColumnMetaData chunk = Objects.requireNonNull(column.meta_data);
            chunks.add(chunk);
            start = Math.min(start, ColumnPages.start(chunk));
            end = Math.max(end, ColumnPages.start(chunk) + chunk.total_compressed_size);
        }
        bytes = new ReadAhead(file, start, end, 1);
        bytes.fetchIfShort();
    }

    /** Reads every row group whose number leaves the remainder {@code share} when divided by {@code shares}. */
    static void read(RangeFile file, Schema schema, int share, int shares, RowEmitter rows) throws IOException {
        FileMetaData metadata;
        try (var window = new FileWindow(file)) {
            metadata = FileMetadata.whole(Footer.read(window));
        }
        ColumnLayout.Fields layout = Nesting.of(metadata);
        List<RowGroup> groups = Objects.requireNonNull(metadata.row_groups);
        FileMetadata.checkedRowCount(metadata);
        List<PageBuffer> buffers = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            RowGroup group = groups.get(i);
            if (i % shares == share && group.num_rows > 0) {
                new RowGroupRows(file, group, buffers).read(layout, schema, group.num_rows, rows);
            } else {
                rows.skip(group.num_rows);
            }
        }
    }

    private void read(ColumnLayout.Fields layout, Schema schema, long count, RowEmitter rows) throws IOException {
        Assembler[] columns = fields(layout, schema.columns());
        long rowBytes = chunks.stream().mapToLong(ColumnMetaData::getTotal_uncompressed_size).sum() / count;
        int batchRows = Math.clamp(BATCH_BYTES / Math.max(1, rowBytes + 8L * columns.length), 1, MAX_BATCH_ROWS);
        for (long left = count; left > 0; left -= batchRows) {
            emit(columns, (int) Math.min(left, batchRows), rows);
        }
        for (LeafCursor leaf : leaves) {
            leaf.requireEnd();
        }
    }

    private static void emit(Assembler[] columns, int count, RowEmitter rows) throws IOException {
        var batch = new Value[count][];
        for (int row = 0; row < count; row++) {
            batch[row] = new Value[columns.length];
        }
        for (int column = 0; column < columns.length; column++) {
            Assembler values = columns[column];
            for (Value[] cells : batch) {
                cells[column] = values.next();
            }
        }
        for (Value[] cells : batch) {
            rows.emit(cells);
        }
    }

    private Assembler[] fields(ColumnLayout.Fields layout, List<Column> columns) throws IOException {
        var fields = new Assembler[columns.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = assembler(layout.fields().get(i), columns.get(i).type());
        }
        return fields;
    }

    /** {@code type} is the layout's own, with what the Arrow schema adds to it. */
    private Assembler assembler(ColumnLayout layout, DataType type) throws IOException {
        int first = leaves.size();
        return switch (layout) {
            case ColumnLayout.Leaf leaf -> leaf(leaf.node(), Types.decoded(type))::next;
            case ColumnLayout.Fields struct -> {
                List<Column> columns = Objects.requireNonNull(Types.fields(type));
                Assembler[] fields = fields(struct, columns);
                List<String> names = columns.stream().map(Column::name).toList();
                yield unless(first, struct.present(), Value.NULL, () -> {
                    var values = new Value[fields.length];
                    for (int i = 0; i < fields.length; i++) {
                        values[i] = fields[i].next();
                    }
                    return new Value.Struct(names, Arrays.asList(values));
                });
            }
            case ColumnLayout.Items list -> {
                Assembler item = assembler(list.item(), Objects.requireNonNull(Types.element(type)));
                Assembler items = unless(first, list.repeated().definition(), new Value.ListOf(List.of()), () -> {
                    var values = new ArrayList<Value>();
                    do {
                        values.add(item.next());
                    } while (continues(first, list.repeated()));
                    return new Value.ListOf(values);
                });
                yield unless(first, list.present(), Value.NULL, items);
            }
            case ColumnLayout.Entries map -> {
                Assembler key = assembler(map.key(), ((DataType.MapOf) type).key());
                Assembler value = assembler(map.value(), ((DataType.MapOf) type).value());
                Value empty = new Value.MapOf(List.of(), List.of());
                Assembler entries = unless(first, map.repeated().definition(), empty, () -> {
                    var keys = new ArrayList<Value>();
                    var values = new ArrayList<Value>();
                    do {
                        keys.add(key.next());
                        values.add(value.next());
                    } while (continues(first, map.repeated()));
                    return new Value.MapOf(keys, values);
                });
                yield unless(first, map.present(), Value.NULL, entries);
            }
        };
    }

    private boolean continues(int leaf, SchemaNode repeated) {
        return leaves.get(leaf).repetitionLevel() == repeated.repetition();
    }

    /**
     * Gives {@code absent} where the definition level is below {@code level}. Each leaf from {@code first} on then
     * holds one null in place of its values.
     */
    private Assembler unless(int first, int level, Value absent, Assembler present) throws FormatException {
        List<LeafCursor> inside = List.copyOf(leaves.subList(first, leaves.size()));
        if (inside.isEmpty()) {
            throw Refusals.unsupported("a struct without fields");
        }
        return () -> {
            if (inside.getFirst().definitionLevel() >= level) {
                return present.next();
            }
            for (LeafCursor leaf : inside) {
                if (!(leaf.next() instanceof Value.Null)) {
                    throw Refusals.corrupt("the fields of a column disagree about where it is null");
                }
            }
            return absent;
        };
    }

    private LeafCursor leaf(SchemaNode node, DataType type) throws IOException {
        ColumnMetaData chunk = chunks.get(leaves.size());
        if (chunk.type != node.physical()) {
            throw node.invalid("is stored as another type than the schema declares");
        }
        if (buffers.size() == leaves.size()) {
            buffers.add(new PageBuffer());
        }
        long start = ColumnPages.start(chunk);
        ReadAhead pages = bytes.branch(start, start + chunk.total_compressed_size, chunks.size());
        var leaf = new LeafCursor(node, type, new ColumnPages(chunk, node, pages, buffers.get(leaves.size())));
        leaves.add(leaf);
        return leaf;
    }
}
