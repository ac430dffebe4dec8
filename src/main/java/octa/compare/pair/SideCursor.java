package octa.compare.pair;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import octa.storage.listing.Listing;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** A position in one side's files and gaps. It moves forward through keys, which are paths in NFC. */
final class SideCursor {
    record Keyed(EntryPath key, Entry entry) {}

    private record KeyedGap(EntryPath key, Listing.Gap gap) {}

    private final Iterator<Keyed> files;
    private final PeekingIterator<KeyedGap> gaps;

    /** The gaps whose keys start the current key, longest first. Only these can cover it or a later key. */
    private final Deque<KeyedGap> open = new ArrayDeque<>();

    private @Nullable Keyed head;
    private EntryPath lastFile = EntryPath.ROOT;
    private EntryPath lastGap = EntryPath.ROOT;

    SideCursor(Iterator<Keyed> files, Iterator<Listing.Gap> gaps) {
        this.files = files;
        this.gaps = Iterators.peekingIterator(Iterators.transform(
                gaps, gap -> new KeyedGap(gap.path().normalized(Normalizer.Form.NFC), gap)));
        this.head = files.hasNext() ? files.next() : null;
    }

    /** The key of the next file; null at the end. */
    @Nullable
    EntryPath key() {
        return head == null ? null : head.key();
    }

    /** Moves past a key, and returns the files that are spellings of it. */
    List<Entry> take(EntryPath key) {
        List<Entry> taken = List.of();
        while (head != null && head.key().equals(key)) {
            if (taken.isEmpty()) {
                taken = List.of(head.entry());
            } else {
                taken = new ArrayList<>(taken);
                taken.add(head.entry());
            }
            lastFile = key;
            head = files.hasNext() ? files.next() : null;
        }
        return taken;
    }

    /** The nearest gap at or above a key. */
    Listing.@Nullable Gap gapAbove(EntryPath key) {
        while (gaps.hasNext() && gaps.peek().key().compareTo(key) <= 0) {
            KeyedGap gap = gaps.next();
            lastGap = gap.key();
            closeGapsBefore(gap.key());
            open.push(gap);
        }
        if (open.isEmpty()) {
            return null;
        }
        closeGapsBefore(key);
        for (KeyedGap gap : open) {
            if (key.equals(gap.key()) || key.startsWith(gap.key().asPrefix())) {
                return gap.gap();
            }
        }
        return null;
    }

    private void closeGapsBefore(EntryPath key) {
        while (!open.isEmpty() && !key.startsWith(open.element().key())) {
            open.pop();
        }
    }

    /** How many of the folders above the current key hold something on this side. Its neighbours show that. */
    int foldersHeld(EntryPath key) {
        int held = Math.max(sharedFolders(key, lastFile), sharedFolders(key, lastGap));
        held = head == null ? held : Math.max(held, sharedFolders(key, head.key()));
        return gaps.hasNext() ? Math.max(held, sharedFolders(key, gaps.peek().key())) : held;
    }

    private static int sharedFolders(EntryPath one, EntryPath other) {
        byte[] a = one.toBytes();
        byte[] b = other.toBytes();
        int shared = 0;
        for (int at = 0; at < Math.min(a.length, b.length) && a[at] == b[at]; at++) {
            shared += a[at] == '/' ? 1 : 0;
        }
        return shared;
    }
}
