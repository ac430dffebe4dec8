package octa.drift.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import octa.run.Warning;
import octa.schema.Schema;
import octa.storage.model.EntryPath;
import octa.table.Skipped;
import octa.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * What a scan found in one table, before any cap.
 *
 * @param path the table's folder under the scanned one, which is "."
 * @param log null for a plain folder
 */
public record TableDrift(
        String path,
        Table.@Nullable Log log,
        Columns columns,
        List<Skipped> skipped,
        int ignoredCount,
        boolean complete,
        List<Warning> warnings) {
    /** The code of the warning that a scan without {@code recursive} met subfolders. */
    public static final String SUBFOLDERS_NOT_SCANNED = "subfolders-not-scanned";

    /**
     * What the files' columns show.
     *
     * @param expected the baseline's columns, else the log's, else the largest variant's; null if there are none
     * @param variants largest first
     * @param drift worst first
     * @param unified null if any drift is breaking, or no file gave columns
     */
    public record Columns(
            @Nullable Schema expected,
            List<Variant> variants,
            List<String> driftingColumns,
            List<Departure> drift,
            @Nullable Schema unified) {
        public static Columns none(@Nullable Schema expected) {
            return new Columns(expected, List.of(), List.of(), List.of(), null);
        }
    }

    public static String path(Table table) {
        return table.root().isRoot() ? "." : table.root().toString();
    }

    /** Several tables under one verdict. Their variants follow one another, and nothing is expected or unified. */
    public static TableDrift sum(List<TableDrift> tables, List<Warning> warnings) {
        List<Variant> variants = new ArrayList<>();
        List<Departure> drift = new ArrayList<>();
        for (TableDrift table : tables) {
            table.drift().forEach(change -> drift.add(change.afterVariants(variants.size())));
            variants.addAll(table.variants());
        }
        drift.sort(Comparator.comparing(Departure::severity).reversed());
        List<String> drifting = tables.stream()
                .flatMap(table -> table.driftingColumns().stream())
                .distinct()
                .toList();
        return new TableDrift(
                ".",
                null,
                new Columns(null, variants, drifting, drift, null),
                tables.stream()
                        .flatMap(table -> table.skipped().stream())
                        .sorted(Comparator.comparing(file -> EntryPath.of(file.file())))
                        .toList(),
                tables.stream().mapToInt(TableDrift::ignoredCount).sum(),
                tables.stream().allMatch(TableDrift::complete)
                        && tables.stream().anyMatch(TableDrift::holdsData),
                warnings);
    }

    public @Nullable Schema expected() {
        return columns.expected();
    }

    public List<Variant> variants() {
        return columns.variants();
    }

    public List<String> driftingColumns() {
        return columns.driftingColumns();
    }

    public List<Departure> drift() {
        return columns.drift();
    }

    public @Nullable Schema unified() {
        return columns.unified();
    }

    /** False for a folder that holds only notes or sidecars. */
    public boolean holdsData() {
        return !variants().isEmpty() || !complete || log != null;
    }

    public boolean hasDrift() {
        return !drift().isEmpty();
    }

    public boolean hasDrift(Severity least) {
        return hasDrift() && drift().getFirst().severity().isAtLeast(least);
    }

    /** At most {@code most} skipped files, in path order. Harmless ones are dropped first. */
    public List<Skipped> skipped(int most) {
        long roomForUnread = most;
        long roomForHarmless = (long) most - unread().size();
        List<Skipped> kept = new ArrayList<>();
        for (Skipped file : skipped) {
            long room = file.harmless() ? roomForHarmless-- : roomForUnread--;
            if (room > 0) {
                kept.add(file);
            }
        }
        return kept;
    }

    /** The skipped files that make the scan incomplete. */
    public List<Skipped> unread() {
        return skipped.stream().filter(file -> !file.harmless()).toList();
    }

    /** The files that gave columns. */
    public int fileCount() {
        return variants().stream().mapToInt(variant -> variant.files().size()).sum();
    }

    /** The files that gave columns, in path order. */
    public List<ScannedFile> files() {
        return variants().stream()
                .flatMap(variant -> variant.members().stream())
                .sorted(ScannedFile.PATH_ORDER)
                .toList();
    }
}
