package octa.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.compare.side.Side;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;

/** Counts every row, shown or not, and collects what could not be read. */
final class Tally {
    private static final int SUBFOLDERS_SHOWN = 50;

    private static final class Counter {
        private long same;
        private long different;
        private long missing;
        private long error;

        void add(Status status) {
            switch (status) {
                case SAME -> same++;
                case DIFFERENT -> different++;
                case MISSING -> missing++;
                case ERROR -> error++;
            }
        }

        Comparison.Counts counts() {
            return new Comparison.Counts(same, different, missing, error);
        }
    }

    private final List<Side> sides;
    private final Counter total = new Counter();
    private final Map<EntryPath, Counter> bySubfolder = new HashMap<>();
    private final List<Comparison.Failure> errors = new ArrayList<>();
    private final long[] missingFrom;
    private long byChecksum;

    Tally(List<Side> sides) {
        this.sides = sides;
        missingFrom = new long[sides.size()];
        for (Side side : sides) {
            side.gaps().forEach(gap -> addError(side, gap.path(), gap.cause()));
        }
    }

    void add(Row row) {
        total.add(row.status());
        bySubfolder.computeIfAbsent(row.path().topFolder(), _ -> new Counter()).add(row.status());
        byChecksum += row.byChecksum() ? 1 : 0;
        for (int i = 0; i < sides.size(); i++) {
            missingFrom[i] += row.copies().get(i) instanceof Copy.Absent ? 1 : 0;
            if (row.copies().get(i) instanceof Copy.Unreadable copy) {
                addError(sides.get(i), row.path(), copy.cause());
            }
        }
    }

    private void addError(Side side, EntryPath path, StorageException cause) {
        errors.add(new Comparison.Failure(side.label(), path, cause.code(), cause.reason()));
    }

    Comparison.Counts counts() {
        return total.counts();
    }

    long missingFrom(int side) {
        return missingFrom[side];
    }

    long byChecksum() {
        return byChecksum;
    }

    List<Comparison.Subfolder> byFolder() {
        return bySubfolder.entrySet().stream()
                .filter(folder -> folder.getValue().counts().notSame() > 0)
                .sorted(Map.Entry.comparingByKey())
                .map(folder -> new Comparison.Subfolder(
                        folder.getKey().isRoot() ? "." : folder.getKey().toString(),
                        folder.getValue().counts()))
                .sorted(Comparator.comparingLong(folder -> -folder.rows().notSame()))
                .limit(SUBFOLDERS_SHOWN)
                .toList();
    }

    List<Comparison.Failure> errors() {
        return errors.stream()
                .sorted(Comparator.comparing(Comparison.Failure::path))
                .toList();
    }
}
