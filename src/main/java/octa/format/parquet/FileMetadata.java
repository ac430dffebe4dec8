package octa.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import octa.format.FormatException;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import octa.schema.Schema;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Decodes a footer with Parquet's library, once {@link Footer} has checked its lengths. */
final class FileMetadata {
    /** In Thrift, what comes before and after the schema in a footer that holds nothing else. */
    private static final byte SCHEMA_FIELD = 0x29;

    private static final byte STOP = 0;

    private FileMetadata() {}

    static Schema schema(Footer footer) throws FormatException {
        Slice elements = footer.elements();
        var alone = ByteBuffer.allocate(elements.length() + 2)
                .put(SCHEMA_FIELD)
                .put(elements.buffer())
                .put(STOP);
        FileMetaData metadata = decode(new Slice(alone.array()), true);
        return new Schema(Nesting.of(metadata).type().fields());
    }

    static FileMetaData whole(Footer footer) throws FormatException {
        return decode(footer.bytes(), false);
    }

    static long rowCount(Footer footer) throws FormatException {
        return checkedRowCount(whole(footer));
    }

    static long checkedRowCount(FileMetaData metadata) throws FormatException {
        List<RowGroup> groups = Objects.requireNonNull(metadata.row_groups);
        long total = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        // An old writer leaves the file's own count at 0.
        if (groups.stream().anyMatch(group -> group.num_rows < 0)
                || (metadata.num_rows != 0 && metadata.num_rows != total)) {
            throw Refusals.corrupt("the footer declares " + metadata.num_rows + " rows, and its row groups " + total);
        }
        return total;
    }

    /** By the declarations, or else by the counts of nulls that the row groups carry. */
    static Map<String, Boolean> hasNulls(Footer footer, Set<String> columns) throws FormatException {
        FileMetaData metadata = whole(footer);
        var answers = new HashMap<String, Boolean>();
        int firstLeaf = 0;
        for (SchemaNode column : SchemaNode.root(metadata).children()) {
            if (columns.contains(column.name())) {
                long nulls = column.isOptional() ? countNulls(metadata, firstLeaf) : 0;
                // The count of a nested leaf includes the nulls inside the column's values.
                if (nulls == 0 || (nulls > 0 && !column.isGroup())) {
                    answers.put(column.name(), nulls > 0);
                }
            }
            firstLeaf += leaves(column);
        }
        return answers;
    }

    /** Positive as soon as one is found, and negative if a row group does not say. */
    private static long countNulls(FileMetaData metadata, int leaf) {
        long nulls = 0;
        for (RowGroup group : Objects.requireNonNull(metadata.getRow_groups())) {
            ColumnMetaData chunk = chunk(group, leaf);
            var statistics = chunk == null ? null : chunk.getStatistics();
            if (statistics == null || !statistics.isSetNull_count() || statistics.getNull_count() < 0) {
                nulls = group.getNum_rows() == 0 ? nulls : -1;
            } else if (statistics.getNull_count() > 0) {
                return statistics.getNull_count();
            }
        }
        return nulls;
    }

    /** Null if the row group lacks it, or holds it encrypted. */
    private static @Nullable ColumnMetaData chunk(RowGroup group, int leaf) {
        List<ColumnChunk> chunks = Objects.requireNonNull(group.getColumns());
        return leaf < chunks.size() ? chunks.get(leaf).getMeta_data() : null;
    }

    private static int leaves(SchemaNode node) {
        return node.isGroup()
                ? node.children().stream().mapToInt(FileMetadata::leaves).sum()
                : 1;
    }

    private static FileMetaData decode(Slice bytes, boolean skipRowGroups) throws FormatException {
        try {
            return skipRowGroups ? Util.readFileMetaData(bytes.stream(), true) : Util.readFileMetaData(bytes.stream());
        } catch (IOException | RuntimeException e) {
            throw Refusals.corrupt("the footer is malformed");
        }
    }
}
