package octa.drift.model;

import java.util.List;
import java.util.Locale;
import octa.format.FileSchema.Evidence;
import org.jspecify.annotations.Nullable;

/**
 * One way in which some files depart from the expected columns: an entry of {@code drift}.
 *
 * @param column a path, as in {@code items[].price}, or a partition key
 * @param topLevel the column in which the path starts; null for a partition key
 * @param variants indexes into the result's variants, ascending
 * @param example the first file that shows it
 */
public record Departure(
        String column,
        @Nullable String topLevel,
        Kind kind,
        Severity severity,
        @Nullable String expected,
        @Nullable String found,
        List<Integer> variants,
        int fileCount,
        String example,
        @Nullable Evidence evidence) {
    public enum Kind {
        ADDED,
        MISSING,
        ORDER,
        CASE,
        TYPE,
        PARTITION;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
