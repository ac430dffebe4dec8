package octa.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import octa.format.FormatException;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import octa.schema.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Decodes a footer with Parquet's library, once {@link Footer} has checked its lengths. */
final class FileMetadata {
    /** In Thrift, what comes before and after the schema in a footer that holds nothing else. */
    private static final byte SCHEMA_FIELD = 0x29;

    private static final byte STOP = 0;

    private FileMetadata() {}

    static Schema schema(Footer footer) throws FormatException {
        return new Schema(Nesting.of(schemaOnly(footer)).type().fields());
    }

    static FileMetaData schemaOnly(Footer footer) throws FormatException {
        Slice elements = footer.elements();
        var alone = ByteBuffer.allocate(elements.length() + 2)
                .put(SCHEMA_FIELD)
                .put(elements.buffer())
                .put(STOP);
        return decode(new Slice(alone.array()), true);
    }

    static FileMetaData whole(Footer footer) throws FormatException {
        return decode(footer.bytes(), false);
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

    private static FileMetaData decode(Slice bytes, boolean skipRowGroups) throws FormatException {
        try {
            return skipRowGroups ? Util.readFileMetaData(bytes.stream(), true) : Util.readFileMetaData(bytes.stream());
        } catch (IOException | RuntimeException e) {
            throw Refusals.corrupt("the footer is malformed");
        }
    }
}
