package octa.compare.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import octa.run.Run;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a comparison, apart from its rows. Its counts cover every path, whatever the selection hid.
 *
 * @param rowsAvailable rows that have a selected status, before the cap
 * @param errors the first {@link #LIST_LIMIT} in path order; {@code errorCount} counts them all
 * @param moves null unless they were asked for; the first {@link #LIST_LIMIT}
 */
public record Comparison(
        List<Compared> folders,
        Summary summary,
        List<Subfolder> byFolder,
        long rowsAvailable,
        List<Failure> errors,
        long errorCount,
        @Nullable List<Move> moves,
        Extent extent,
        CompareScope scope) {
    public static final int LIST_LIMIT = 100_000;

    /**
     * One side.
     *
     * @param kind {@code folder}, or what stands for one, such as {@code snapshot}
     * @param missingCount the rows whose file it lacks
     * @param algorithm the name of the digests that it is known by, if it is
     */
    public record Compared(
            String label,
            String location,
            String kind,
            long fileCount,
            long missingCount,
            boolean truncated,
            @JsonSetter(nulls = Nulls.SET) @Nullable String algorithm) {}

    public record Counts(long same, long different, long missing, long error) {
        public static final Counts NONE = new Counts(0, 0, 0, 0);

        public static Counts of(Status status) {
            return switch (status) {
                case SAME -> new Counts(1, 0, 0, 0);
                case DIFFERENT -> new Counts(0, 1, 0, 0);
                case MISSING -> new Counts(0, 0, 1, 0);
                case ERROR -> new Counts(0, 0, 0, 1);
            };
        }

        public long count(Status status) {
            return switch (status) {
                case SAME -> same;
                case DIFFERENT -> different;
                case MISSING -> missing;
                case ERROR -> error;
            };
        }

        public Counts plus(Counts other) {
            return new Counts(
                    same + other.same, different + other.different, missing + other.missing, error + other.error);
        }

        public long total() {
            return same + different + missing + error;
        }

        public long notSame() {
            return total() - same;
        }
    }

    /**
     * The totals of a run.
     *
     * @param sameFile rows in which a link leads two sides to one file, so that it was compared with itself
     * @param checksums null unless stored checksums were asked for
     * @param fromJournal null unless a journal was given
     */
    public record Summary(
            Counts rows,
            long extra,
            long bytesRead,
            long sameFile,
            @Nullable ByChecksum checksums,
            @Nullable FromJournal fromJournal) {
        public @Nullable Long byChecksum() {
            return checksums == null ? null : checksums.rows();
        }
    }

    /**
     * What stored checksums settled.
     *
     * @param bytesFetched what still had to be downloaded
     * @param archived objects that were matched by checksum, and cannot be read until they are restored
     */
    public record ByChecksum(long rows, long bytesFetched, long archived) {}

    /** {@code oldest} is when the oldest of these rows was checked; null if there are none. */
    public record FromJournal(long rows, @Nullable Instant oldest) {}

    /**
     * Where the rows start and end.
     *
     * @param continued the call had {@code after}, so it says nothing of the earlier paths
     * @param nextAfter the last row shown, if the cap cut rows that are not {@code same}; see {@link Continuation}
     * @param stop null if the run came to its end
     */
    public record Extent(
            boolean continued,
            @Nullable EntryPath nextAfter,
            @Nullable Stop stop) {}

    /**
     * How far a run came that failed or was interrupted. The summary counts the rows that it settled.
     *
     * @param rowsExpected how many rows there would have been; 0 if that was not yet known
     * @param lastPath every row up to this one was settled; null if none was
     */
    public record Stop(
            String reason,
            boolean interrupted,
            long rowsExpected,
            @Nullable EntryPath lastPath) {}

    /** A top-level subfolder, or {@code .} for the root. */
    public record Subfolder(String name, Counts rows) {}

    /** {@code folder} is a label. */
    public record Failure(String folder, EntryPath path, StorageException.Code code, String reason) {}

    public record Move(EntryPath from, EntryPath to, long size) {}

    public static void warnOfErrorLimit(long errorCount, Run run) {
        if (errorCount > LIST_LIMIT) {
            run.warn("error-limit", "listing the first " + LIST_LIMIT + " of " + errorCount + " errors");
        }
    }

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
        return errorCount == 0
                && truncatedFolders().isEmpty()
                && summary.rows().total() > 0
                && !extent.continued()
                && extent.stop() == null;
    }

    public boolean identical() {
        return complete() && !anyDifference();
    }
}
