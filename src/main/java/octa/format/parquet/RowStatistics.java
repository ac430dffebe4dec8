package octa.format.parquet;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import octa.format.FormatException;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/** What a footer says of its rows, as parquet-hadoop reads it. Where the library cannot, the answer is unknown. */
final class RowStatistics {
    private final SchemaNode root;
    private final @Nullable List<BlockMetaData> groups;

    RowStatistics(Footer footer) throws FormatException {
        FileMetaData metadata = FileMetadata.whole(footer);
        FileMetadata.checkedRowCount(metadata);
        root = SchemaNode.root(metadata);
        // Counts do not depend on logical types, and the library refuses a decimal whose precision is overstated.
        for (SchemaElement element : Objects.requireNonNull(metadata.getSchema())) {
            element.unsetConverted_type();
            element.unsetLogicalType();
        }
        groups = groupsOf(metadata);
    }

    private static @Nullable List<BlockMetaData> groupsOf(FileMetaData metadata) {
        try {
            return new ParquetMetadataConverter().fromParquetMetadata(metadata).getBlocks();
        } catch (IOException | RuntimeException _) {
            return null;
        }
    }

    OptionalLong rowCount() {
        return groups == null
                ? OptionalLong.empty()
                : OptionalLong.of(
                        groups.stream().mapToLong(BlockMetaData::getRowCount).sum());
    }

    /** By the declarations, or else by the counts of nulls that the row groups carry. */
    Map<String, Boolean> hasNulls(Set<String> columns) {
        var answers = new HashMap<String, Boolean>();
        int firstLeaf = 0;
        for (SchemaNode column : root.children()) {
            if (columns.contains(column.name())) {
                long nulls = column.isOptional() ? countNulls(firstLeaf) : 0;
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
    private long countNulls(int leaf) {
        if (groups == null) {
            return -1;
        }
        long nulls = 0;
        for (BlockMetaData group : groups) {
            long own = nulls(group.getColumns(), leaf);
            if (own > 0) {
                return own;
            }
            nulls = own < 0 && group.getRowCount() > 0 ? -1 : nulls;
        }
        return nulls;
    }

    private static long nulls(List<ColumnChunkMetaData> chunks, int leaf) {
        try {
            Statistics<?> statistics = leaf < chunks.size() ? chunks.get(leaf).getStatistics() : null;
            return statistics != null && statistics.isNumNullsSet() ? statistics.getNumNulls() : -1;
        } catch (ParquetRuntimeException _) {
            // The column is encrypted.
            return -1;
        }
    }

    private static int leaves(SchemaNode node) {
        return node.isGroup()
                ? node.children().stream().mapToInt(RowStatistics::leaves).sum()
                : 1;
    }
}
