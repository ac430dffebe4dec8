package octa.compare.model;

import java.util.List;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a comparison, apart from its rows. It covers every path, whatever the selection hid.
 *
 * @param rowsAvailable rows that have a selected status, before the cap
 * @param moves null unless they were asked for
 */
public record Comparison(
        List<Compared> folders,
        Summary summary,
        List<Subfolder> byFolder,
        long rowsAvailable,
        List<Failure> errors,
        @Nullable List<Move> moves) {
    public record Compared(String label, String location, int fileCount, boolean truncated) {}

    public record Counts(long same, long different, long missing, long error) {
        public long total() {
            return same + different + missing + error;
        }

        public long notSame() {
            return total() - same;
        }
    }

    /** {@code byChecksum} is null unless stored checksums were asked for. */
    public record Summary(
            Counts rows,
            long extra,
            long bytesRead,
            @Nullable Long byChecksum) {}

    /** A top-level subfolder, or {@code .} for the root. */
    public record Subfolder(String name, Counts rows) {}

    /** {@code folder} is a label. */
    public record Failure(String folder, EntryPath path, StorageException.Code code, String reason) {}

    public record Move(EntryPath from, EntryPath to, long size) {}

    /** A row that is an error may hide a difference, so it counts as one. */
    public boolean anyDifference() {
        return summary.rows().notSame() > 0;
    }

    public List<String> labels() {
        return folders.stream().map(Compared::label).toList();
    }

    public List<String> truncatedFolders() {
        return folders.stream().filter(Compared::truncated).map(Compared::label).toList();
    }

    public boolean complete() {
        return errors.isEmpty()
                && truncatedFolders().isEmpty()
                && summary.rows().total() > 0;
    }

    public boolean identical() {
        return complete() && !anyDifference();
    }
}
