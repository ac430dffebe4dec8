package octa.table;

import java.util.List;
import octa.schema.Schema;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * The files of one table. Every path is relative to the folder that was given, and every list is in path order.
 *
 * @param log null for a plain folder, and for a table whose log could not be read, which {@code unread} then says
 * @param ignoredCount sidecar files and folders
 * @param leftOut the files and unentered folders that the patterns or the depth left out; of several tables, the
 *     first also has those of the plain folders
 * @param nestedTables the roots of Delta and Iceberg tables inside a plain folder, whose files were taken as plain ones
 */
public record Table(
        EntryPath root,
        @Nullable Log log,
        List<TableFile> files,
        List<Unread> unread,
        int ignoredCount,
        long leftOut,
        List<EntryPath> nestedTables) {
    Table plusLeftOut(long more) {
        return new Table(root, log, files, unread, ignoredCount, leftOut + more, nestedTables);
    }

    /** What a table's log says. {@code liveFiles} also counts those that are absent or filtered out. */
    public record Log(String format, long version, int liveFiles, Schema schema) {}

    /** Something that belongs or may belong to the table, and cannot be read. */
    public record Unread(String path, Kind kind, String code, String reason) {
        public String name() {
            return path.substring(path.lastIndexOf('/') + 1);
        }
    }

    public enum Kind {
        /** A live file or the log itself, so the table is incomplete whatever its name. */
        PART,
        /** A file or folder of which only the name is known. */
        GAP,
        /** A link to nothing, which may stand for a file or a folder. */
        DANGLING_LINK,
        /** A folder below {@link TableOptions#maxDepth}. */
        TOO_DEEP
    }
}
