package octa.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read a text table.
 *
 * @param extension the one of the reader's extensions that the file has or is read as
 * @param delimiter null to detect it
 */
public record ReadOptions(String extension, @Nullable Character delimiter, boolean header, List<String> nullValues) {
    public static ReadOptions defaults(String extension) {
        return new ReadOptions(extension, null, true, List.of());
    }
}
