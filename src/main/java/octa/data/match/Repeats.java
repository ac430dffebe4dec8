package octa.data.match;

/**
 * Notices that a hash repeats. Once it is full it keeps only half of the possible hashes, and then a quarter, so in a
 * large table a rare repeat may pass.
 */
final class Repeats {
    private final int maxSlots;

    /** By open addressing. 0 is an empty slot. */
    private long[] slots = new long[64];

    private int used;

    /** Only hashes without these bits are kept. */
    private long skipped;

    private volatile boolean found;

    Repeats(int maxSlots) {
        this.maxSlots = maxSlots;
    }

    boolean found() {
        return found;
    }

    /** Returns the place of the first hash that repeats. That is -1 if none does, or if one did before. */
    int add(long[] hashes, int size) {
        return found ? -1 : addAll(hashes, size);
    }

    private synchronized int addAll(long[] hashes, int size) {
        for (int row = 0; row < size && !found; row++) {
            if ((hashes[row] & skipped) == 0 && !remember(hashes[row] | 1)) {
                found = true;
                slots = new long[0];
                return row;
            }
        }
        return -1;
    }

    /** False if it was known already. */
    private boolean remember(long hash) {
        int slot = find(hash);
        if (slots[slot] == hash) {
            return false;
        }
        slots[slot] = hash;
        if (2 * ++used > slots.length) {
            makeRoom();
        }
        return true;
    }

    private void makeRoom() {
        long[] old = slots;
        skipped = old.length < maxSlots ? 0 : skipped >> 1 | Long.MIN_VALUE;
        slots = new long[Math.min(maxSlots, 4 * old.length)];
        used = 0;
        for (long hash : old) {
            if (hash != 0 && (hash & skipped) == 0) {
                slots[find(hash)] = hash;
                used++;
            }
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
