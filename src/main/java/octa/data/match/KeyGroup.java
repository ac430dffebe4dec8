package octa.data.match;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.data.part.Part;
import octa.format.FormatException;
import org.jspecify.annotations.Nullable;

/**
 * Matches the sorted rows, one key at a time. Equal rows cancel out. Of the rest, as many as both sides have are changed
 * rows, and the others are only in one side. Without a key, each distinct row is a group.
 */
final class KeyGroup {
    /** A key can repeat any number of times. Past this many rows of a side, they are only counted. */
    private static final int MAX_KEPT = 1000;

    /** Some rows of one side, and how many there are in all. */
    private static final class Rows {
        final List<Suspect> kept = new ArrayList<>();
        long count;

        void add(Suspect row) {
            if (count++ < MAX_KEPT) {
                kept.add(row);
            }
        }

        void clear() {
            kept.clear();
            count = 0;
        }
    }

    private final Matching matching;
    private final List<Part> parts;
    private final DifferenceTally tally;
    private final Both<KeyRepeats> repeats;
    private final double tolerance;
    private final Both<Rows> equal = Both.each(_ -> new Rows());
    private final Both<Rows> unmatched = Both.each(_ -> new Rows());

    /** Rows that have an equal one on the other side. A tolerance may need them for other rows. */
    private final Rows twins = new Rows();

    private final Set<Role> sidesWithKey = EnumSet.noneOf(Role.class);
    private @Nullable Suspect last;
    private long seen;
    private boolean sawDifference;

    KeyGroup(Matching matching, List<Part> parts, DifferenceTally tally, Both<KeyRepeats> repeats) {
        this.matching = matching;
        this.parts = parts;
        this.tally = tally;
        this.repeats = repeats;
        this.tolerance = matching.request().toleranceOrZero();
    }

    void add(Suspect row) {
        if (++seen % 4096 == 0) {
            matching.run().checkCancelled();
        }
        if (last != null && !row.hasKeyOf(last)) {
            finish();
        } else if (last != null && !row.hasRowOf(last)) {
            cancelEqualRows();
        }
        Part part = parts.get(row.part());
        if (!sidesWithKey.add(part.side()) && matching.isKeyed()) {
            repeats.get(part.side()).found(part, row.number());
        }
        equal.get(part.side()).add(row);
        last = row;
    }

    /** Settles the rows of the current key. */
    void finish() {
        cancelEqualRows();
        Rows older = unmatched.older();
        Rows newer = unmatched.newer();
        sawDifference |= older.count + newer.count > 0;
        if (tolerance > 0 && older.count > 0 && newer.count > 0) {
            cancelCloseRows(older, newer);
        }
        older.kept.sort(Suspect::byPlace);
        newer.kept.sort(Suspect::byPlace);
        long changed = Math.min(older.count, newer.count);
        int pairs = Math.min(older.kept.size(), newer.kept.size());
        tally.count(changed, older.count - changed, newer.count - changed);
        for (int i = 0; i < pairs; i++) {
            tally.addChange(older.kept.get(i), newer.kept.get(i));
        }
        Rows more = older.count > newer.count ? older : newer;
        for (int i = pairs; i < more.kept.size() && i >= changed; i++) {
            tally.addLoneRow(more.kept.get(i));
        }
        older.clear();
        newer.clear();
        twins.clear();
        sidesWithKey.clear();
    }

    /** Whether any rows were not exactly equal, even if a tolerance then let them pass. */
    boolean sawDifference() {
        return sawDifference;
    }

    private void cancelEqualRows() {
        Role side = equal.older().count > equal.newer().count ? Role.OLD : Role.NEW;
        Rows more = equal.get(side);
        Rows fewer = equal.get(side.other());
        long surplus = more.count - fewer.count;
        // The later of equal rows are taken for the extra ones.
        int shown = (int) Math.min(surplus, more.kept.size());
        for (int i = more.kept.size() - shown; i < more.kept.size(); i++) {
            unmatched.get(side).add(more.kept.get(i));
        }
        unmatched.get(side).count += surplus - shown;
        if (tolerance > 0) {
            fewer.kept.forEach(twins::add);
            twins.count += fewer.count - fewer.kept.size();
        }
        more.clear();
        fewer.clear();
    }

    private void cancelCloseRows(Rows older, Rows newer) {
        Suspect any = older.kept.getFirst();
        boolean partial = older.count > MAX_KEPT || newer.count > MAX_KEPT || twins.count > MAX_KEPT;
        int pairs = new CloseRows(twins.kept, older.kept, newer.kept, tolerance).removePairs();
        older.count -= pairs;
        newer.count -= pairs;
        if (partial && older.count > 0 && newer.count > 0) {
            matching.omissions()
                    .fail(
                            Role.OLD,
                            parts.get(any.part()).name(),
                            FormatException.Code.TOO_LARGE.id(),
                            "too large: a key repeats over " + MAX_KEPT
                                    + " times, too often for a tolerance; add a column to the key");
        }
    }
}
