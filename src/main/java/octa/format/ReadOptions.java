package octa.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read one file.
 *
 * @param extension the one of the reader's extensions that the file has or is read as
 */
public record ReadOptions(String extension, TextSettings text) {
    /** A null {@code delimiter} is detected, as is every setting that is not named here. */
    public ReadOptions(String extension, @Nullable Character delimiter, boolean header, List<String> nullValues) {
        this(extension, TextSettings.of(delimiter == null ? null : delimiter.toString(), header, nullValues));
    }

    public static ReadOptions defaults(String extension) {
        return new ReadOptions(extension, TextSettings.DETECTED);
    }
}
