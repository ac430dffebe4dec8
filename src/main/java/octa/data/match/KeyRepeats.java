package octa.data.match;

import octa.data.model.Role;
import octa.data.part.Part;
import octa.run.Run;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a key repeats on one side. To bound its memory it remembers only the first keys, so in a large table a
 * rare repeat is noticed only if the second pass meets it.
 */
final class KeyRepeats {
    private static final int MAX_SLOTS = 1 << 21;

    private final Role side;

    /** The keys' hashes, by open addressing. 0 is an empty slot. */
    private long[] slots = new long[64];

    private int used;
    private volatile @Nullable String example;

    KeyRepeats(Role side) {
        this.side = side;
    }

    void add(long keyHash, Part part, long number) {
        if (example == null && !remember(keyHash | 1)) {
            found(part, number);
        }
    }

    /** This row has the key of another. */
    void found(Part part, long number) {
        if (example == null) {
            example = part.reader().rowUnit() + " " + number + " of " + part.name();
        }
    }

    void report(Run run) {
        if (example != null) {
            run.warn(
                    "repeated-keys",
                    "the key is repeated in the " + side.id() + " table, as on " + example
                            + "; rows that share a key were compared as sets with repeats");
        }
    }

    /** False if it was known already. */
    private synchronized boolean remember(long hash) {
        int slot = find(hash);
        if (slots[slot] == hash) {
            return false;
        }
        if (2 * used < MAX_SLOTS) {
            slots[slot] = hash;
            if (2 * ++used > slots.length) {
                grow();
            }
        }
        return true;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long hash : old) {
            slots[find(hash)] = hash;
        }
    }

    private int find(long hash) {
        int slot = (int) (hash >>> 1) & (slots.length - 1);
        while (slots[slot] != 0 && slots[slot] != hash) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
