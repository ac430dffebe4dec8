package octa.compare.pair;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import octa.compare.model.Copy;
import octa.compare.pair.SideCursor.Keyed;
import octa.compare.side.Resources;
import octa.compare.side.Side;
import octa.compare.side.Sides;
import octa.run.Run;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.io.Spool;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of a comparison in path order, as far as every listing reaches. It can be iterated any number of times.
 *
 * <p>Nearly every name is in NFC, and those are merged as they were listed. Only the others are sorted: by their NFC form
 * to meet their other spellings, and then, if they keep their own spelling, back into path order.
 */
public final class Pairing implements Iterable<Pair> {
    private static final Comparator<Keyed> BY_KEY = Comparator.comparing(Keyed::key);
    private static final Comparator<Pair> BY_PATH = Comparator.comparing(Pair::path);

    private final List<Side> sides;
    private final PathRange range;
    private final @Nullable EntryPath end;
    private final Predicate<EntryPath> listedWhole;
    private final List<EntryPath> named;
    private final List<Iterable<Keyed>> files = new ArrayList<>();
    private final Spool<Pair> notNfc;

    public Pairing(Sides listed, Resources resources, Run run) {
        this.sides = listed.all();
        this.range = listed.rules().request().range();
        this.end = listed.end();
        PathList paths = listed.rules().request().files();
        this.listedWhole = folder -> paths == null && !isCut(folder);
        this.named = paths == null
                ? List.of()
                : paths.paths().stream()
                        .map(Pairing::nfc)
                        .filter(listed.rules()::covers)
                        .sorted()
                        .toList();
        sides.forEach(side -> files.add(byKey(side, resources)));
        this.notNfc = resources.add(new Spool<>(BY_PATH, new PairCodec(sides.size())));
        if (!sides.stream().allMatch(side -> side.listing().isAllNfc())) {
            merge((nfc, apart) -> warnOfSpellings(nfc, apart, run)).forEachRemaining(pair -> {
                run.checkCancelled();
                if (!isNfc(pair.path())) {
                    notNfc.add(pair);
                }
            });
        }
    }

    private static Iterable<Keyed> byKey(Side side, Resources resources) {
        Iterable<Entry> entries = side.listing().entries();
        if (side.listing().isAllNfc()) {
            return Iterables.transform(entries, file -> new Keyed(file.path(), file));
        }
        Spool<Keyed> moved = resources.add(new Spool<>(BY_KEY, PairCodec.keyed()));
        for (Entry file : entries) {
            if (!isNfc(file.path())) {
                moved.add(new Keyed(nfc(file.path()), file));
            }
        }
        Iterable<Keyed> inPlace = Iterables.transform(
                Iterables.filter(entries, file -> isNfc(file.path())), file -> new Keyed(file.path(), file));
        return Iterables.mergeSorted(List.of(inPlace, moved), BY_KEY);
    }

    /** True if an end of the range, or the file limit, lies inside the folder. */
    private boolean isCut(EntryPath folder) {
        EntryPath prefix = folder.asPrefix();
        return Stream.of(range.after(), range.through(), end)
                .anyMatch(bound -> bound != null && bound.startsWith(prefix));
    }

    private void warnOfSpellings(EntryPath nfc, boolean apart, Run run) {
        if (range.contains(nfc)) {
            run.warn(
                    "names-differ-in-normalization",
                    nfc + " has more than one Unicode spelling; "
                            + (apart
                                    ? "one folder holds both, so they count as different files"
                                    : "they were matched as one file"));
        }
    }

    @Override
    public Iterator<Pair> iterator() {
        Iterator<Pair> pairs = merge((_, _) -> {});
        if (!notNfc.isEmpty()) {
            pairs = Iterators.mergeSorted(
                    List.of(Iterators.filter(pairs, pair -> isNfc(pair.path())), notNfc.iterator()), BY_PATH);
        }
        return end == null && range.isAll() ? pairs : Iterators.filter(pairs, this::isKnown);
    }

    private Iterator<Pair> merge(KeyMerge.SpellingListener listener) {
        List<SideCursor> cursors = new ArrayList<>();
        for (Side side : sides) {
            cursors.add(new SideCursor(
                    files.get(cursors.size()).iterator(), side.gaps().iterator()));
        }
        return new KeyMerge(cursors, named.iterator(), listedWhole, listener);
    }

    private boolean isKnown(Pair pair) {
        EntryPath path = pair.path();
        if (!range.contains(path) || (end != null && path.compareTo(end) > 0)) {
            return false;
        }
        for (int side = 0; side < sides.size(); side++) {
            // Another spelling of the name could sort after the limit, and then the file is not known to be absent.
            EntryPath last = sides.get(side).listing().lastKept();
            if (last != null
                    && pair.copies().get(side) instanceof Copy.Absent
                    && (nfc(path).compareTo(last) > 0
                            || path.normalized(Normalizer.Form.NFD).compareTo(last) > 0)) {
                return false;
            }
        }
        return true;
    }

    private static EntryPath nfc(EntryPath path) {
        return path.normalized(Normalizer.Form.NFC);
    }

    private static boolean isNfc(EntryPath path) {
        return nfc(path).equals(path);
    }
}
