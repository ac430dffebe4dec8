package octa.compare;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import octa.compare.model.Comparison;
import octa.compare.model.Comparison.Counts;
import octa.compare.model.FirstItems;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Finds the top-level subfolders with the most rows that are not the same. In path order, a subfolder's rows are together. */
public final class SubfolderRanking {
    public record Counted(EntryPath folder, Counts rows) {}

    private static final int SHOWN = 50;

    private final FirstItems<Counted> worst = new FirstItems<>(
            SHOWN,
            Comparator.comparingLong((Counted counted) -> -counted.rows().notSame())
                    .thenComparing(Counted::folder));
    private Counts root = Counts.NONE;
    private @Nullable Counted first;
    private EntryPath current = EntryPath.ROOT;
    private Counts inCurrent = Counts.NONE;

    /** Adds rows of a subfolder, or of the root. Subfolders must come in path order. */
    public void add(EntryPath folder, Counts rows) {
        if (folder.isRoot()) {
            root = root.plus(rows);
            return;
        }
        if (!folder.equals(current)) {
            if (first == null && !current.isRoot()) {
                first = new Counted(current, inCurrent);
            } else {
                rank(current, inCurrent);
            }
            current = folder;
            inCurrent = Counts.NONE;
        }
        inCurrent = inCurrent.plus(rows);
    }

    private void rank(EntryPath folder, Counts rows) {
        if (rows.notSame() > 0) {
            worst.add(new Counted(folder, rows));
        }
    }

    /**
     * For the rows of one range: what to add to a ranking of all the ranges, in path order. Call it once, in place of
     * {@link #finish}.
     */
    public List<Counted> finishRange() {
        return Stream.concat(worst.list().stream(), atTheEnds())
                .filter(counted -> counted.rows().total() > 0)
                .sorted(Comparator.comparing(counted -> counted.folder().asPrefix()))
                .toList();
    }

    /** These may have more rows in other ranges. */
    private Stream<Counted> atTheEnds() {
        return Stream.concat(
                Stream.ofNullable(first),
                Stream.of(new Counted(current, inCurrent), new Counted(EntryPath.ROOT, root)));
    }

    /** Call it once, after the last row. */
    public List<Comparison.Subfolder> finish() {
        atTheEnds().forEach(counted -> rank(counted.folder(), counted.rows()));
        return worst.list().stream()
                .map(counted -> new Comparison.Subfolder(
                        counted.folder().isRoot() ? "." : counted.folder().toString(), counted.rows()))
                .toList();
    }
}
