package octa.format.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import octa.format.Batch;
import octa.format.ColumnVector;
import octa.format.FormatException;
import octa.format.Value;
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
    /** Gives the next so many values of one column. */
    @FunctionalInterface
    private interface VectorSource {
        ColumnVector read(int count) throws IOException;
    }

    private final List<FlatColumn> flatColumns = new ArrayList<>();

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
    static void read(RangeFile file, FileMetaData metadata, Schema schema, int share, int shares, RowEmitter rows)
            throws IOException {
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
        int batchRows = (int) Math.min(count, Batch.rowsFor(width, rowBytes));
        var assembly = new RecordAssembly(this::pages);
        var columns = new VectorSource[width];
        for (int i = 0; i < width; i++) {
            columns[i] = source(layout.fields().get(i), schema.columns().get(i).type(), count, batchRows, assembly);
        }
        for (long left = count; left > 0; ) {
            int size = (int) Math.min(left, batchRows);
            for (FlatColumn column : flatColumns) {
                size = Math.min(size, column.available());
            }
            List<ColumnVector> vectors = new ArrayList<>(width);
            for (VectorSource column : columns) {
                vectors.add(column.read(size));
            }
            rows.emit(size, vectors);
            left -= size;
        }
        assembly.requireEnd();
    }

    private VectorSource source(ColumnLayout layout, DataType type, long count, int batchRows, RecordAssembly assembly)
            throws IOException {
        if (layout instanceof ColumnLayout.Leaf leaf
                && chunks.get(nextChunk).num_values == count
                && FlatColumn.reads(leaf.node(), chunks.get(nextChunk))) {
            SchemaNode node = leaf.node();
            flatColumns.add(new FlatColumn(node, new LeafValues(node, Types.decoded(type)), pages(node), batchRows));
            return flatColumns.getLast()::read;
        }
        RecordAssembly.Assembler assembler = assembly.assembler(layout, type);
        return size -> {
            var values = new Value[size];
            for (int row = 0; row < size; row++) {
                values[row] = assembler.next();
            }
            return new ColumnVector.Values(values);
        };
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
