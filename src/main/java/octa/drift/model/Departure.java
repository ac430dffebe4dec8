package octa.drift.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import octa.drift.column.ColumnPath;
import octa.format.FileSchema.Evidence;
import org.jspecify.annotations.Nullable;

/**
 * One way in which some files depart from what is expected: an entry of {@code drift}.
 *
 * @param column a path, as in {@code items[].price}, a partition key, or an aspect of the text format
 * @param path the same as a path; null if it is not about a column
 */
public record Departure(
        String column,
        @Nullable ColumnPath path,
        Kind kind,
        Severity severity,
        @Nullable String expected,
        @Nullable String found,
        Extent extent,
        Example shown) {
    public enum Kind {
        ADDED,
        MISSING,
        ORDER,
        CASE,
        RENAMED,
        TYPE,
        PARTITION,
        NULLS,
        FORMAT,
        SYMBOLS;

        @JsonValue
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** True if it sets variants apart. The other kinds may affect only some of a variant's files. */
        public boolean isOfVariants() {
            return this != PARTITION && this != NULLS && this != FORMAT && this != SYMBOLS;
        }
    }

    /**
     * The files that a change affects.
     *
     * @param variants indexes into the result's variants, ascending
     * @param files in path order; null where the change affects every file of those variants
     */
    public record Extent(
            List<Integer> variants,
            int fileCount,
            @Nullable List<String> files,
            @Nullable Instant firstModified) {}

    /**
     * The first file that shows a change.
     *
     * @param amongExpected the file is one of the majority, and its evidence is why the expected type is text
     */
    public record Example(String file, @Nullable Evidence evidence, boolean amongExpected) {}

    public List<Integer> variants() {
        return extent.variants();
    }

    public int fileCount() {
        return extent.fileCount();
    }

    public String example() {
        return shown.file();
    }

    public @Nullable Evidence evidence() {
        return shown.evidence();
    }

    /** The same change, in a list of variants that has {@code count} others before its own. */
    public Departure afterVariants(int count) {
        List<Integer> moved = variants().stream().map(index -> index + count).toList();
        return new Departure(
                column,
                path,
                kind,
                severity,
                expected,
                found,
                new Extent(moved, extent.fileCount(), extent.files(), extent.firstModified()),
                shown);
    }
}
