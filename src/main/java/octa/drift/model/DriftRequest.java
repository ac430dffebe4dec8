package octa.drift.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import octa.format.TextSettings;
import org.jspecify.annotations.Nullable;

/**
 * One scan, as the CLI or MCP asks for it.
 *
 * @param readAs an extension, for files that have no known one
 * @param jobs files read at once; 0 suits the storage
 */
public record DriftRequest(
        String path,
        Selection files,
        Checks checks,
        @Nullable String readAs,
        TextSettings text,
        int jobs) {
    /** What counts as a table of its own. */
    public enum Per {
        FOLDER;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Which files are scanned. With no {@code per} they are one table; with one, subfolders are always entered. */
    public record Selection(
            List<String> include,
            List<String> exclude,
            boolean recursive,
            @Nullable Per per,
            boolean plainFiles) {
        public Selection {
            recursive |= per != null;
        }
    }

    /** What the files are held to. */
    public record Checks(@Nullable String baseline, boolean ignoreCase, boolean strictFormat, FailOn failOn) {}
}
