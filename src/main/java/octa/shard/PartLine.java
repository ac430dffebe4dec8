package octa.shard;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import octa.compare.model.Comparison;
import octa.run.Scope;
import octa.run.Warning;
import octa.storage.listing.LinkMode;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** A line of a part after its {@link Header}: a row, or last of all the totals. */
@RegisterForReflection(
        targets = {
            PartLine.class,
            Comparison.Compared.class,
            Comparison.Counts.class,
            Comparison.ByChecksum.class,
            StorageException.Code.class
        })
record PartLine(@Nullable PartRow row, @Nullable Totals totals) {
    static final int VERSION = 1;

    /** {@code plan} is the plan's id. */
    record Header(int octaPart, @Nullable String plan, int shard) {}

    /**
     * What a shard found, apart from its rows. Paths are {@link octa.compare.model.Continuation}s.
     *
     * @param crc32c of the lines before this one, which shows that none was lost or changed
     * @param subfolders those that could be among the worst of the whole comparison, in path order
     */
    record Totals(
            long crc32c,
            List<Comparison.Compared> folders,
            Comparison.Counts counts,
            long extra,
            long bytesRead,
            long sameFile,
            Comparison.@Nullable ByChecksum checksums,
            @Nullable Recalled fromJournal,
            List<SubfolderCounts> subfolders,
            List<PathError> errors,
            long errorCount,
            List<Warning> warnings,
            Scope scope,
            LinkMode links) {}

    record Recalled(String journal, long rows, @Nullable Long oldestMillis) {}

    record SubfolderCounts(String path, Comparison.Counts rows) {}

    record PathError(String folder, String path, StorageException.Code code, String reason) {}
}
