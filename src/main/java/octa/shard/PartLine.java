package octa.shard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.zip.CRC32C;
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
record PartLine(
        @JsonSetter(nulls = Nulls.SET) @Nullable PartRow row,
        @JsonSetter(nulls = Nulls.SET) @Nullable Totals totals) {
    static final int VERSION = 1;

    private static final String SEAL = ",\"totals_crc32c\":";

    /** {@code plan} is the plan's id. */
    record Header(
            @JsonSetter(nulls = Nulls.SET) int octaPart,
            @JsonSetter(nulls = Nulls.SET) @Nullable String plan,
            @JsonSetter(nulls = Nulls.SET) int shard) {}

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
            @JsonSetter(nulls = Nulls.SET) Comparison.@Nullable ByChecksum checksums,
            @JsonSetter(nulls = Nulls.SET) @Nullable Recalled fromJournal,
            List<SubfolderCounts> subfolders,
            List<PathError> errors,
            long errorCount,
            List<Warning> warnings,
            Scope scope,
            LinkMode links) {}

    record Recalled(
            String journal,
            long rows,
            @JsonSetter(nulls = Nulls.SET) @Nullable Long oldestMillis) {}

    record SubfolderCounts(String path, Comparison.Counts rows) {}

    record PathError(String folder, String path, StorageException.Code code, String reason) {}

    /** Adds the line's own checksum as its last field. A changed count would be a changed verdict. */
    static byte[] sealed(byte[] totals) {
        String open = new String(totals, 0, totals.length - 1, UTF_8);
        return (open + SEAL + crc(open) + "}").getBytes(UTF_8);
    }

    /** A part that was stored without that field passes. */
    static boolean isSealBroken(String totals) {
        int at = totals.lastIndexOf(SEAL);
        return at >= 0 && !totals.substring(at + SEAL.length()).strip().equals(crc(totals.substring(0, at)) + "}");
    }

    private static long crc(String text) {
        var crc = new CRC32C();
        crc.update(text.getBytes(UTF_8));
        return crc.getValue();
    }
}
