package octa.format;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.run.Run;
import octa.storage.io.RangeFile;

/**
 * Finds the columns of one file format, as a CDI bean that many threads call at once. The bean class itself touches no
 * library type, so that a scan loads only the formats that it meets.
 */
public interface SchemaReader {
    /** How many bytes from the start of a file {@link #recognises} is shown. */
    int MAGIC_LENGTH = 16;

    /** The longest footer, header or record that a reader takes. */
    int MAX_BYTES = 64 << 20;

    /** The format's name in messages. */
    String name();

    /** In lower case, without the first dot: {@code csv}, {@code csv.gz}. */
    List<String> extensions();

    /** Whether a file that starts with these bytes, which may be fewer than asked for, is of this format. */
    boolean recognises(byte[] head);

    /** The file is not empty. A damaged one fails with {@link FormatException}, and never with an unchecked exception. */
    FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException;

    /**
     * Whether each of these top-level columns holds a null. A column is absent from the answer if that is not known.
     */
    default Map<String, Boolean> hasNulls(RangeFile file, ReadOptions options, Set<String> columns, Run run)
            throws IOException {
        return Map.of();
    }
}
