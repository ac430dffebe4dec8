package octa.compare;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import octa.compare.model.Comparison;
import octa.compare.model.Comparison.Counts;
import octa.compare.model.Copy;
import octa.compare.model.FirstItems;
import octa.compare.model.Row;
import octa.compare.side.Side;
import octa.run.Run;
import octa.storage.filter.PathRange;
import octa.storage.listing.Listing;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Counts every row, shown or not, and collects what could not be read. Rows come in path order. */
final class Tally {
    private final List<Side> sides;
    private final Run run;
    private final SubfolderRanking subfolders = new SubfolderRanking();
    private final FirstItems<Comparison.Failure> errors =
            new FirstItems<>(Comparison.LIST_LIMIT, Comparator.comparing(Comparison.Failure::path));
    private final long[] missingFrom;
    private final long[] archivedIn;
    private Counts total = Counts.NONE;
    private long byChecksum;
    private long sameFile;
    private long fromJournal;
    private @Nullable Instant oldestFromJournal;
    private @Nullable EntryPath lastPath;

    Tally(List<Side> sides, PathRange range, Run run) {
        this.sides = sides;
        this.run = run;
        missingFrom = new long[sides.size()];
        archivedIn = new long[sides.size()];
        for (Side side : sides) {
            for (Listing.Gap gap : side.gaps()) {
                if (range.contains(gap.path())) {
                    addError(side, gap.path(), gap.cause());
                }
            }
        }
    }

    void add(Row row) {
        Counts one = Counts.of(row.status());
        total = total.plus(one);
        subfolders.add(row.path().topFolder(), one);
        lastPath = row.path();
        byChecksum += row.byChecksum() ? 1 : 0;
        Instant checked = row.checkedEarlier();
        if (checked != null) {
            fromJournal++;
            oldestFromJournal =
                    oldestFromJournal == null || checked.isBefore(oldestFromJournal) ? checked : oldestFromJournal;
        }
        if (one.error() > 0 && row.copies().stream().allMatch(Copy.Absent.class::isInstance)) {
            addError(
                    sides.getFirst(),
                    row.path(),
                    new StorageException(
                            StorageException.Code.NOT_FOUND, "it is in the list of files, but in no folder"));
            return;
        }
        for (int side = 0; side < sides.size(); side++) {
            switch (row.copies().get(side)) {
                case Copy.Absent _ -> missingFrom[side]++;
                case Copy.Unreadable copy -> addError(sides.get(side), row.path(), copy.cause());
                case Copy.Checked copy ->
                    archivedIn[side] += row.byChecksum() && sides.get(side).isArchived(copy.entry()) ? 1 : 0;
                case Copy.Unread _, Copy.Unknown _ -> {}
            }
        }
        if (row.viaLink()) {
            checkSameFile(row);
        }
    }

    private void checkSameFile(Row row) {
        for (int i = 1; i < sides.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (row.copies().get(j) instanceof Copy.Listed a
                        && row.copies().get(i) instanceof Copy.Listed b
                        && a.entry().isSameFileAs(b.entry())) {
                    sameFile++;
                    run.warn(
                            "same-file",
                            row.path() + " is one file in " + sides.get(j).label() + " and "
                                    + sides.get(i).label()
                                    + ", which both reach it through a link, so neither holds a copy of its own");
                    return;
                }
            }
        }
    }

    private void addError(Side side, EntryPath path, StorageException cause) {
        errors.add(new Comparison.Failure(side.label(), path, cause.code(), cause.reason()));
    }

    /** Raises the warnings that need a total. */
    void warn() {
        for (int side = 0; side < sides.size(); side++) {
            if (archivedIn[side] > 0) {
                run.warn(
                        "archived",
                        sides.get(side).label() + ": " + archivedIn[side] + " of the objects that match by checksum "
                                + (archivedIn[side] == 1 ? "is" : "are")
                                + " archived, and cannot be read until restored");
            }
        }
        Comparison.warnOfErrorLimit(errors.count(), run);
    }

    Counts counts() {
        return total;
    }

    long missingFrom(int side) {
        return missingFrom[side];
    }

    long sameFile() {
        return sameFile;
    }

    Comparison.ByChecksum byChecksum(long bytesFetched) {
        return new Comparison.ByChecksum(
                byChecksum, bytesFetched, LongStream.of(archivedIn).sum());
    }

    Comparison.FromJournal fromJournal() {
        return new Comparison.FromJournal(fromJournal, oldestFromJournal);
    }

    SubfolderRanking subfolders() {
        return subfolders;
    }

    FirstItems<Comparison.Failure> errors() {
        return errors;
    }

    @Nullable
    EntryPath lastPath() {
        return lastPath;
    }
}
