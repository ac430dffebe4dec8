package octa.data.pairing;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.format.FormatException;
import org.jspecify.annotations.Nullable;

/**
 * Matches the sorted rows, one key at a time. Equal rows cancel out. Of the rest, as many as both sides have are changed
 * rows, and the others are only in one side. Without a key, each distinct row is a group.
 */
final class KeyGroup implements AutoCloseable {
    /** Under a tolerance, any row of a key may be any other's partner. Trying that for more rows would take too long. */
    private static final int MAX_MATCHED = 1000;

    private final PairedTables tables;
    private final DifferenceTally tally;
    private final CellChanges changes;
    private final boolean tolerant;
    private final Both<RowSpool> equal;
    private final Both<RowSpool> unmatched;

    /** Of the unmatched rows, those that repeat a row which both sides have. */
    private final Both<long[]> copies = Both.each(_ -> new long[1]);

    /** Rows that have an equal one on the other side. A tolerance may need them for other rows. */
    private final List<Suspect> twins = new ArrayList<>();

    private final Set<Role> sidesWithKey = EnumSet.noneOf(Role.class);
    private @Nullable Suspect first;
    private @Nullable Suspect last;
    private long size;

    KeyGroup(PairedTables tables, DifferenceTally tally) {
        this.tables = tables;
        this.tally = tally;
        this.changes = new CellChanges(tables);
        this.tolerant = tables.tolerances().stream().anyMatch(Optional::isPresent);
        this.equal = Both.each(_ -> new RowSpool(Suspect.BY_PLACE, tables.memory() / 8));
        this.unmatched = Both.each(_ -> new RowSpool(Suspect.BY_PLACE, tables.memory() / 8));
    }

    /** Nearly every key has one row, or one on each side. Those wait in {@code first} and {@code last}. */
    void add(Suspect row) {
        if (last != null && !row.hasKeyOf(last)) {
            finish();
        }
        if (first == null || last == null) {
            first = row;
        } else if (size > 1 || tables.side(row) == tables.side(first)) {
            if (sidesWithKey.isEmpty()) {
                collect(first, first);
                if (size > 1) {
                    collect(last, first);
                }
            }
            collect(row, last);
        }
        last = row;
        size++;
    }

    private void collect(Suspect row, Suspect before) {
        if (!row.hasCellsOf(before)) {
            cancelEqualRows();
        }
        if (!sidesWithKey.add(tables.side(row)) && tables.isKeyed()) {
            tally.repeatsKey(row);
        }
        equal.get(tables.side(row)).add(row);
        if (size % 4096 == 0) {
            tables.run().checkCancelled();
        }
    }

    /** Settles the rows of the current key. */
    void finish() {
        if (first == null || last == null) {
            return;
        }
        if (!sidesWithKey.isEmpty()) {
            finishMany();
        } else if (size == 1) {
            tally.addLoneRow(first);
        } else if (tables.side(first) == Role.OLD) {
            tally.addPair(first, last);
        } else {
            tally.addPair(last, first);
        }
        first = null;
        last = null;
        size = 0;
    }

    private void finishMany() {
        cancelEqualRows();
        RowSpool older = unmatched.older();
        RowSpool newer = unmatched.newer();
        if (!tolerant || older.count() == 0 || newer.count() == 0) {
            if (older.count() == 0 || newer.count() == 0) {
                Stream.of(Role.values()).forEach(side -> tally.addCopies(side, copies.get(side)[0]));
            }
            pairInOrder(older.iterator(), newer.iterator());
        } else {
            tally.sawDifference();
            matchClosely(older, newer);
        }
        close();
        twins.clear();
        sidesWithKey.clear();
        copies.list().forEach(count -> count[0] = 0);
    }

    private void matchClosely(RowSpool older, RowSpool newer) {
        if (older.count() <= MAX_MATCHED && newer.count() <= MAX_MATCHED) {
            List<Suspect> oldRows = Lists.newArrayList(older);
            List<Suspect> newRows = Lists.newArrayList(newer);
            new CloseRows(twins, oldRows, newRows, (one, other) -> changes.find(one, other) == 0).removePairs();
            if (twins.size() < MAX_MATCHED || oldRows.isEmpty() || newRows.isEmpty()) {
                pairInOrder(oldRows.iterator(), newRows.iterator());
                return;
            }
        }
        tables.omissions()
                .fail(
                        Role.OLD,
                        tables.parts().get(older.iterator().next().part()).name(),
                        FormatException.Code.TOO_LARGE.id(),
                        "too large: a key repeats over " + MAX_MATCHED
                                + " times, too often for a tolerance; add a column to the key");
    }

    private void pairInOrder(Iterator<Suspect> older, Iterator<Suspect> newer) {
        while (older.hasNext() && newer.hasNext()) {
            tally.addPair(older.next(), newer.next());
        }
        older.forEachRemaining(tally::addLoneRow);
        newer.forEachRemaining(tally::addLoneRow);
    }

    /** The later of equal rows are taken for the extra ones. */
    private void cancelEqualRows() {
        Role side = equal.older().count() > equal.newer().count() ? Role.OLD : Role.NEW;
        long shared = equal.get(side.other()).count();
        if (tolerant || equal.get(side).count() > shared) {
            long seen = 0;
            for (Suspect row : equal.get(side)) {
                if (seen++ >= shared) {
                    unmatched.get(side).add(row);
                    copies.get(side)[0] += shared > 0 ? 1 : 0;
                } else if (tolerant && twins.size() < MAX_MATCHED) {
                    twins.add(row);
                }
            }
        }
        equal.older().close();
        equal.newer().close();
    }

    @Override
    public void close() {
        equal.list().forEach(RowSpool::close);
        unmatched.list().forEach(RowSpool::close);
    }
}
