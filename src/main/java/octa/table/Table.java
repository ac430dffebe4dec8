package octa.table;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import octa.format.FormatException;
import octa.schema.Schema;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * The files of one table. Every path is relative to the folder that was given, and every list is in path order.
 *
 * @param log null for a plain folder, for a log that gives no columns, and for one that could not be read
 * @param skipped what is known to be left out or unreadable, whatever its name
 * @param unlisted paths of which only the name is known, and which may be files or folders
 * @param ignoredCount sidecar files and folders
 * @param leftOut the files and unentered folders that the patterns or the depth left out; of several tables, the
 *     first also has those of the plain folders
 */
public record Table(
        EntryPath root,
        @Nullable Log log,
        List<TableFile> files,
        List<Skipped> skipped,
        List<Skipped> unlisted,
        int ignoredCount,
        long leftOut) {
    /** The code of an unlisted folder below {@link TableOptions#maxDepth}. */
    public static final String TOO_DEEP = "depth-limit";

    /**
     * What a table's log says.
     *
     * @param snapshot the id of an Iceberg table's snapshot
     * @param liveFiles also counts those that are absent or filtered out
     */
    public record Log(String format, long version, @Nullable String snapshot, int liveFiles, Schema schema) {
        /** For two logs of one table. */
        public boolean isSameVersionAs(Log other) {
            return format.equals(other.format)
                    && Objects.equals(snapshot, other.snapshot)
                    && (snapshot == null
                            ? version == other.version
                            : schema.equals(other.schema) && schema.fieldIds().equals(other.schema.fieldIds()));
        }
    }

    /** All that is not among its files. */
    public List<Skipped> unread() {
        return Stream.concat(skipped.stream(), unlisted.stream()).toList();
    }

    /** Whether its files are all that belongs to it. */
    public boolean isWhole() {
        return unread().stream().allMatch(Skipped::harmless);
    }

    /** A table of which nothing can be read. */
    static Table refused(EntryPath root, FormatException why) {
        return new Table(
                root,
                null,
                List.of(),
                List.of(Skipped.of(root.isRoot() ? "." : root.toString(), why)),
                List.of(),
                0,
                0);
    }

    Table plusLeftOut(long more) {
        return new Table(root, log, files, skipped, unlisted, ignoredCount, leftOut + more);
    }
}
