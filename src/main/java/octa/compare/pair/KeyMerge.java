package octa.compare.pair;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import octa.compare.model.Copy;
import octa.storage.listing.Listing;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * Merges the sides in the order of their NFC paths, where all spellings of a name meet. They are paired under the NFC
 * name, unless one side holds two of them.
 */
final class KeyMerge extends AbstractIterator<Pair> {
    interface SpellingListener {
        void heard(EntryPath nfc, boolean keptApart);
    }

    private final List<SideCursor> cursors;
    private final PeekingIterator<EntryPath> named;
    private final Predicate<EntryPath> listedWhole;
    private final SpellingListener listener;
    private final Deque<Pair> ready = new ArrayDeque<>();

    /**
     * Each of the {@code named} keys gives a pair, even if no side has it.
     *
     * @param listedWhole whether the listings cover all of a folder, and so can show that it is missing
     */
    KeyMerge(
            List<SideCursor> cursors,
            Iterator<EntryPath> named,
            Predicate<EntryPath> listedWhole,
            SpellingListener listener) {
        this.cursors = cursors;
        this.named = Iterators.peekingIterator(named);
        this.listedWhole = listedWhole;
        this.listener = listener;
    }

    @Override
    protected @Nullable Pair computeNext() {
        if (!ready.isEmpty()) {
            return ready.remove();
        }
        EntryPath key = smallestKey();
        if (key == null) {
            return endOfData();
        }
        while (named.hasNext() && named.peek().equals(key)) {
            named.next();
        }
        List<List<Entry>> held = new ArrayList<>(cursors.size());
        boolean allNfc = true;
        for (SideCursor cursor : cursors) {
            List<Entry> files = cursor.take(key);
            allNfc &= files.isEmpty()
                    || (files.size() == 1 && files.getFirst().path().equals(key));
            held.add(files);
        }
        return allNfc ? pair(key, key, held) : pairSpellings(key, held);
    }

    private @Nullable EntryPath smallestKey() {
        EntryPath smallest = named.hasNext() ? named.peek() : null;
        for (SideCursor cursor : cursors) {
            EntryPath key = cursor.key();
            if (key != null && (smallest == null || key.compareTo(smallest) < 0)) {
                smallest = key;
            }
        }
        return smallest;
    }

    /** Returns the first pair, and keeps any others ready. */
    private Pair pairSpellings(EntryPath key, List<List<Entry>> held) {
        SortedSet<EntryPath> spellings = new TreeSet<>();
        held.forEach(files -> files.forEach(file -> spellings.add(file.path())));
        if (spellings.size() == 1) {
            return pair(spellings.first(), key, held);
        }
        boolean apart = held.stream().anyMatch(files -> files.size() > 1);
        listener.heard(key, apart);
        if (!apart) {
            return pair(key, key, held);
        }
        for (EntryPath spelling : spellings) {
            List<List<Entry>> spelledSo = held.stream()
                    .map(files -> files.stream()
                            .filter(file -> file.path().equals(spelling))
                            .toList())
                    .toList();
            ready.add(pair(spelling, key, spelledSo));
        }
        return ready.remove();
    }

    /** {@code held} has at most one file for each side. */
    private Pair pair(EntryPath path, EntryPath key, List<List<Entry>> held) {
        List<Copy> copies = new ArrayList<>(cursors.size());
        int foldersHeld = -1;
        for (int side = 0; side < cursors.size(); side++) {
            Entry file = held.get(side).isEmpty() ? null : held.get(side).getFirst();
            Listing.Gap gap = cursors.get(side).gapAbove(key);
            if (file != null && (gap == null || !gap.path().equals(file.path()))) {
                copies.add(new Copy.Unread(file));
            } else if (gap != null) {
                copies.add(new Copy.Unknown(gap));
            } else {
                copies.add(Copy.ABSENT);
                foldersHeld = Math.max(foldersHeld, cursors.get(side).foldersHeld(key));
            }
        }
        EntryPath missingFolder = null;
        if (foldersHeld >= 0) {
            for (EntryPath above = path.parent();
                    !above.isRoot() && above.depth() >= foldersHeld && listedWhole.test(above);
                    above = above.parent()) {
                missingFolder = above;
            }
        }
        return new Pair(path, copies, missingFolder);
    }
}
