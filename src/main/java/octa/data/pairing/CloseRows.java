package octa.data.pairing;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Pairs as many rows of one key as possible within a tolerance. Being close is not transitive, so taking the first row
 * that fits could leave others without a partner: this is a maximum matching, by augmenting paths.
 */
final class CloseRows {
    private static final int FREE = -1;

    private final List<Suspect> twins;
    private final List<Suspect> older;
    private final List<Suspect> newer;
    private final BiPredicate<Suspect, Suspect> areClose;

    /** For each new row, the old row that it is paired with. On both sides the twins come first. */
    private final int[] partners;

    private final BitSet visited = new BitSet();

    /** {@code twins} are on both sides, and start out paired with themselves. */
    CloseRows(List<Suspect> twins, List<Suspect> older, List<Suspect> newer, BiPredicate<Suspect, Suspect> areClose) {
        this.twins = twins;
        this.older = older;
        this.newer = newer;
        this.areClose = areClose;
        this.partners = new int[twins.size() + newer.size()];
        Arrays.setAll(partners, row -> row < twins.size() ? row : FREE);
    }

    /** Removes the rows that found a partner from both lists. */
    void removePairs() {
        var paired = new BitSet();
        for (int row = 0; row < older.size(); row++) {
            if (findPartner(twins.size() + row)) {
                paired.set(row);
                // After a search that fails, the rows that it visited still lead nowhere.
                visited.clear();
            }
        }
        for (int row = paired.length() - 1; row >= 0; row = paired.previousSetBit(row - 1)) {
            older.remove(row);
        }
        for (int row = newer.size() - 1; row >= 0; row--) {
            if (partners[twins.size() + row] != FREE) {
                newer.remove(row);
            }
        }
    }

    private boolean findPartner(int row) {
        for (int other = 0; other < partners.length; other++) {
            if (partners[other] == FREE && isClose(row, other)) {
                partners[other] = row;
                return true;
            }
        }
        for (int other = 0; other < partners.length; other++) {
            if (partners[other] != FREE && !visited.get(other) && isClose(row, other)) {
                visited.set(other);
                if (findPartner(partners[other])) {
                    partners[other] = row;
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isClose(int oldRow, int newRow) {
        return areClose.test(at(older, oldRow), at(newer, newRow));
    }

    private Suspect at(List<Suspect> side, int row) {
        return row < twins.size() ? twins.get(row) : side.get(row - twins.size());
    }
}
