package octa.compare;

import java.util.Comparator;
import java.util.List;
import octa.compare.model.Comparison;
import octa.compare.model.Comparison.Counts;
import octa.compare.model.FirstItems;
import octa.storage.model.EntryPath;

/** Finds the top-level subfolders with the most rows that are not the same. In path order, a subfolder's rows are together. */
final class SubfolderRanking {
    private record Counted(EntryPath folder, Counts rows) {}

    private static final int SHOWN = 50;

    private final FirstItems<Counted> worst = new FirstItems<>(
            SHOWN,
            Comparator.comparingLong((Counted counted) -> -counted.rows().notSame())
                    .thenComparing(Counted::folder));
    private Counts root = Counts.NONE;
    private EntryPath current = EntryPath.ROOT;
    private Counts inCurrent = Counts.NONE;

    /** Adds rows of a subfolder, or of the root. Subfolders must come in path order. */
    void add(EntryPath folder, Counts rows) {
        if (folder.isRoot()) {
            root = root.plus(rows);
            return;
        }
        if (!folder.equals(current)) {
            rank(current, inCurrent);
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

    /** Call it once, after the last row. */
    List<Comparison.Subfolder> finish() {
        rank(current, inCurrent);
        rank(EntryPath.ROOT, root);
        return worst.list().stream()
                .map(counted -> new Comparison.Subfolder(
                        counted.folder().isRoot() ? "." : counted.folder().toString(), counted.rows()))
                .toList();
    }
}
