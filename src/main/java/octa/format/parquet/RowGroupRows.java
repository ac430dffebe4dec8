package octa.format.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import octa.format.FormatException;
import octa.format.Value;
import octa.format.support.FileWindow;
import octa.format.support.ReadAhead;
import octa.format.support.Refusals;
import octa.format.support.RowEmitter;
import octa.schema.DataType;
import octa.schema.Schema;
import octa.schema.Types;
import octa.storage.io.RangeFile;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** Reads the rows of one row group, in batches. */
final class RowGroupRows {
    /** Puts its next value into one column of each row. */
    @FunctionalInterface
    private interface ColumnFiller {
        void fill(Value[][] rows, int column) throws IOException;
    }

    /** Decoding many values of one column in a row is much quicker than going from column to column. */
    private static final int MAX_BATCH_ROWS = 256;

    private static final int BATCH_BYTES = 256 << 10;

    private final List<DecompressedPage> buffers;
    private final List<ColumnMetaData> chunks = new ArrayList<>();
    private final ReadAhead bytes;
    private int nextChunk;

    private RowGroupRows(RangeFile file, RowGroup group, List<DecompressedPage> buffers) throws IOException {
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
        List<DecompressedPage> buffers = new ArrayList<>();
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
        int width = layout.fields().size();
        long rowBytes = chunks.stream()
                        .mapToLong(ColumnMetaData::getTotal_uncompressed_size)
                        .sum()
                / count;
        int batchRows = Math.clamp(BATCH_BYTES / Math.max(1, rowBytes + 8L * width), 1, MAX_BATCH_ROWS);
        var assembly = new RecordAssembly(this::pages);
        var columns = new ColumnFiller[width];
        for (int i = 0; i < width; i++) {
            columns[i] = filler(layout.fields().get(i), schema.columns().get(i).type(), count, batchRows, assembly);
        }
        for (long left = count; left > 0; left -= batchRows) {
            emit(columns, (int) Math.min(left, batchRows), rows);
        }
        assembly.requireEnd();
    }

    private ColumnFiller filler(ColumnLayout layout, DataType type, long count, int batchRows, RecordAssembly assembly)
            throws IOException {
        if (layout instanceof ColumnLayout.Leaf leaf
                && chunks.get(nextChunk).num_values == count
                && FlatColumn.reads(leaf.node(), chunks.get(nextChunk))) {
            SchemaNode node = leaf.node();
            return new FlatColumn(node, new LeafValues(node, Types.decoded(type)), pages(node), batchRows)::fill;
        }
        RecordAssembly.Assembler values = assembly.assembler(layout, type);
        return (rows, column) -> {
            for (Value[] cells : rows) {
                cells[column] = values.next();
            }
        };
    }

    private static void emit(ColumnFiller[] columns, int count, RowEmitter rows) throws IOException {
        var batch = new Value[count][];
        for (int row = 0; row < count; row++) {
            batch[row] = new Value[columns.length];
        }
        for (int column = 0; column < columns.length; column++) {
            columns[column].fill(batch, column);
        }
        for (Value[] cells : batch) {
            rows.emit(cells);
        }
    }

    private ColumnPages pages(SchemaNode leaf) throws IOException {
        ColumnMetaData chunk = chunks.get(nextChunk);
        if (chunk.type != leaf.physical()) {
            throw leaf.invalid("is stored as another type than the schema declares");
        }
        if (buffers.size() == nextChunk) {
            buffers.add(new DecompressedPage());
        }
        long start = ColumnPages.start(chunk);
        ReadAhead in = bytes.branch(start, start + chunk.total_compressed_size, chunks.size());
        return new ColumnPages(chunk, leaf, in, buffers.get(nextChunk++));
    }
}
