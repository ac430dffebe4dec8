package octa.drift.model;

import java.util.ArrayList;
import java.util.List;
import octa.run.Warning;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The whole answer of a scan, before any cap.
 *
 * @param baseline the baseline's location, if there was one
 * @param expected the baseline's columns, else the largest variant's; null if there is neither
 * @param variants largest first
 * @param drift worst first
 * @param unified null if any drift is breaking, or no file gave columns
 */
public record DriftResult(
        String location,
        @Nullable String baseline,
        @Nullable Schema expected,
        List<Variant> variants,
        List<String> driftingColumns,
        List<Departure> drift,
        @Nullable Schema unified,
        List<Skipped> skipped,
        int ignoredCount,
        boolean complete,
        List<Warning> warnings) {
    public boolean hasDrift() {
        return !drift.isEmpty();
    }

    public boolean hasDrift(Severity least) {
        return hasDrift() && drift.getFirst().severity().isAtLeast(least);
    }

    /** At most {@code most} skipped files, in path order. Harmless ones are dropped first. */
    public List<Skipped> skipped(int most) {
        long roomForUnread = most;
        long roomForHarmless =
                most - skipped.stream().filter(file -> !file.harmless()).count();
        List<Skipped> kept = new ArrayList<>();
        for (Skipped file : skipped) {
            long room = file.harmless() ? roomForHarmless-- : roomForUnread--;
            if (room > 0) {
                kept.add(file);
            }
        }
        return kept;
    }

    /** The files that gave columns. */
    public int fileCount() {
        int count = 0;
        for (Variant variant : variants) {
            count += variant.files().size();
        }
        return count;
    }
}
