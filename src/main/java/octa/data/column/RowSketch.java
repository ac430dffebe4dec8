package octa.data.column;

import java.util.Arrays;

/** The smallest of some hashes in each of a few groups. Two sketches agree in about the share of the hashes that they have in common. */
public final class RowSketch {
    private static final int GROUPS = 128;

    private long[] smallest = {};

    public void add(long hash) {
        if (smallest.length == 0) {
            smallest = new long[GROUPS];
            Arrays.fill(smallest, Long.MAX_VALUE);
        }
        int group = (int) hash & (GROUPS - 1);
        smallest[group] = Math.min(smallest[group], hash);
    }

    void add(RowSketch other) {
        Arrays.stream(other.smallest).filter(hash -> hash != Long.MAX_VALUE).forEach(this::add);
    }

    /** Whether over half of the hashes of both are in each. */
    public boolean isMostlyLike(RowSketch other) {
        int balance = 0;
        for (int group = 0; group < Math.min(smallest.length, other.smallest.length); group++) {
            if (smallest[group] != other.smallest[group]) {
                balance--;
            } else if (smallest[group] != Long.MAX_VALUE) {
                balance++;
            }
        }
        return balance > 0;
    }
}
