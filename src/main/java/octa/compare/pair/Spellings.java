package octa.compare.pair;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import octa.compare.side.Side;
import octa.run.Run;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;

/** Finds names that look alike: those that differ only in Unicode normalization, or only in case. */
public final class Spellings {
    private Spellings() {}

    /** The NFC name for each spelling that is to be paired under it. Nearly always empty. */
    public static Map<EntryPath, EntryPath> toPair(List<Side> sides, Run run) {
        Map<EntryPath, Set<EntryPath>> byNfc = new TreeMap<>();
        for (Side side : sides) {
            for (Entry file : side.files()) {
                if (!file.path().isAscii()) {
                    EntryPath nfc = file.path().normalized(Normalizer.Form.NFC);
                    if (!nfc.equals(file.path())) {
                        byNfc.computeIfAbsent(nfc, _ -> new HashSet<>()).add(file.path());
                    }
                }
            }
        }
        Map<EntryPath, EntryPath> renames = new HashMap<>();
        byNfc.forEach((nfc, spellings) -> {
            if (sides.stream().anyMatch(side -> side.holds(nfc))) {
                spellings.add(nfc);
            }
            if (spellings.size() == 1) {
                return;
            }
            boolean apart = sides.stream()
                    .anyMatch(side -> spellings.stream().filter(side::holds).count() > 1);
            if (!apart) {
                spellings.forEach(spelling -> renames.put(spelling, nfc));
            }
            run.warn(
                    "names-differ-in-normalization",
                    nfc + " has more than one Unicode spelling; "
                            + (apart
                                    ? "one folder holds both, so they count as different files"
                                    : "they were matched as one file"));
        });
        return renames;
    }

    /** A hash and not a name is kept for each path, and the names are looked at again only if two hashes meet. */
    public static Set<Long> repeated(long[] caseHashes) {
        Arrays.sort(caseHashes);
        Set<Long> repeated = new HashSet<>();
        for (int i = 1; i < caseHashes.length; i++) {
            if (caseHashes[i] == caseHashes[i - 1]) {
                repeated.add(caseHashes[i]);
            }
        }
        return repeated;
    }

    public static void warnOfCase(Iterable<Pair> pairs, Set<Long> repeated, Run run) {
        if (repeated.isEmpty()) {
            return;
        }
        Map<String, EntryPath> seen = new HashMap<>();
        for (Pair pair : pairs) {
            EntryPath path = pair.path();
            EntryPath twin = repeated.contains(caseHash(path)) ? seen.putIfAbsent(fold(path), path) : null;
            if (twin != null && path.isUtf8() && twin.isUtf8()) {
                run.warn(
                        "names-differ-in-case",
                        twin + " and " + path + " differ only in case, and count as different files");
            }
        }
    }

    public static long caseHash(EntryPath path) {
        String folded = fold(path);
        long hash = 0;
        for (int i = 0; i < folded.length(); i++) {
            hash = (hash + folded.charAt(i)) * 0x9E3779B97F4A7C15L;
        }
        return hash;
    }

    private static String fold(EntryPath path) {
        return path.toString().toLowerCase(Locale.ROOT);
    }
}
