package octa.compare.pair;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import octa.compare.model.Copy;
import octa.compare.side.Side;
import octa.storage.listing.Listing;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Merges the sorted listings into pairs, in path order, as far as every listing reaches. */
public final class Pairing implements Iterable<Pair> {
    private final List<Side> sides;
    private final Map<EntryPath, EntryPath> renames;
    private final List<List<Entry>> ordered = new ArrayList<>();
    private final List<Map<EntryPath, Listing.Gap>> gaps = new ArrayList<>();
    private final @Nullable EntryPath end;

    public Pairing(List<Side> sides, Map<EntryPath, EntryPath> renames) {
        this.sides = sides;
        this.renames = renames;
        for (Side side : sides) {
            ordered.add(
                    renames.isEmpty()
                            ? side.files()
                            : side.files().stream()
                                    .sorted(Comparator.comparing(this::key))
                                    .toList());
            Map<EntryPath, Listing.Gap> byPath = new HashMap<>();
            side.gaps().forEach(gap -> byPath.put(gap.path().normalized(Normalizer.Form.NFC), gap));
            gaps.add(byPath);
        }
        end = sides.stream()
                .filter(Side::truncated)
                .map(Side::lastKept)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private EntryPath key(Entry file) {
        return renames.isEmpty() ? file.path() : renames.getOrDefault(file.path(), file.path());
    }

    @Override
    public Iterator<Pair> iterator() {
        return new Merge();
    }

    private final class Merge implements Iterator<Pair> {
        private final int[] positions = new int[sides.size()];
        private @Nullable Pair next = advance();

        @Override
        public boolean hasNext() {
            return next != null;
        }

        @Override
        public Pair next() {
            Pair current = next;
            if (current == null) {
                throw new NoSuchElementException();
            }
            next = advance();
            return current;
        }

        private @Nullable Pair advance() {
            for (EntryPath path = smallest(); path != null; path = smallest()) {
                if (end != null && path.compareTo(end) > 0) {
                    break;
                }
                List<Copy> copies = new ArrayList<>(positions.length);
                boolean known = true;
                for (int side = 0; side < positions.length; side++) {
                    Copy copy = take(side, path);
                    known &= !(copy instanceof Copy.Absent && mayLiePastLimit(sides.get(side), path));
                    copies.add(copy);
                }
                if (known) {
                    return new Pair(path, copies);
                }
            }
            return null;
        }

        private @Nullable EntryPath smallest() {
            EntryPath smallest = null;
            for (int side = 0; side < positions.length; side++) {
                Entry head = head(side);
                if (head != null && (smallest == null || key(head).compareTo(smallest) < 0)) {
                    smallest = key(head);
                }
            }
            return smallest;
        }

        private Copy take(int side, EntryPath path) {
            Entry head = head(side);
            boolean listed = head != null && key(head).equals(path);
            positions[side] += listed ? 1 : 0;
            Listing.Gap gap = gapAbove(side, path);
            if (head != null && listed && (gap == null || !gap.path().equals(head.path()))) {
                return new Copy.Unread(head);
            }
            return gap == null ? Copy.ABSENT : new Copy.Unknown(gap);
        }

        private @Nullable Entry head(int side) {
            List<Entry> files = ordered.get(side);
            return positions[side] < files.size() ? files.get(positions[side]) : null;
        }
    }

    private Listing.@Nullable Gap gapAbove(int side, EntryPath path) {
        Map<EntryPath, Listing.Gap> known = gaps.get(side);
        if (known.isEmpty()) {
            return null;
        }
        for (EntryPath at = path; !at.isRoot(); at = at.parent()) {
            Listing.Gap gap = known.get(at.normalized(Normalizer.Form.NFC));
            if (gap != null) {
                return gap;
            }
        }
        return null;
    }

    /** Another Unicode spelling of the name can sort after the limit, and then the file is not known to be absent. */
    private static boolean mayLiePastLimit(Side side, EntryPath path) {
        return side.truncated()
                && (path.normalized(Normalizer.Form.NFC).compareTo(side.lastKept()) > 0
                        || path.normalized(Normalizer.Form.NFD).compareTo(side.lastKept()) > 0);
    }
}
