package octa.drift.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import octa.drift.model.Baseline;
import octa.drift.model.Departure;
import octa.drift.model.ScannedFile;
import octa.drift.model.Severity;
import octa.format.FileSchema;
import org.jspecify.annotations.Nullable;

/** Compares the symbols of each enum. A reader fails on a symbol that its own schema lacks. */
public final class EnumSymbols {
    private static final int SHOWN = 10;

    private EnumSymbols() {}

    /** A baseline holds every symbol that is allowed. Where it is silent, those of most files are expected. */
    public static List<Departure> drift(List<ScannedFile> files, @Nullable Baseline baseline, FileChanges changes) {
        Map<String, Map<Set<String>, List<ScannedFile>>> byPath = new LinkedHashMap<>();
        for (ScannedFile file : files) {
            if (file.read() instanceof FileSchema.Stored stored) {
                stored.symbols()
                        .forEach((path, symbols) -> byPath.computeIfAbsent(path, _ -> new LinkedHashMap<>())
                                .computeIfAbsent(symbols, _ -> new ArrayList<>())
                                .add(file));
            }
        }
        List<Departure> drift = new ArrayList<>();
        byPath.forEach((path, ways) -> {
            Set<String> allowed =
                    baseline == null ? null : baseline.vocabulary().symbols().get(path);
            Set<String> expected = allowed != null ? allowed : usual(ways);
            ways.forEach((found, odd) -> {
                boolean gained = !expected.containsAll(found);
                if (gained || (allowed == null && !found.equals(expected))) {
                    var change = new FileChanges.Change(
                            path, false, Departure.Kind.SYMBOLS, words(expected, found), words(found, expected));
                    drift.add(changes.entry(change, odd, null, gained ? Severity.BREAKING : Severity.COMPATIBLE));
                }
            });
        });
        return drift;
    }

    /** Enums grow, so of two that are as common the shorter is the older. */
    private static Set<String> usual(Map<Set<String>, List<ScannedFile>> ways) {
        return Collections.max(
                        ways.entrySet(),
                        Comparator.<Map.Entry<Set<String>, List<ScannedFile>>>comparingInt(
                                        way -> way.getValue().size())
                                .thenComparingInt(way -> -way.getKey().size()))
                .getKey();
    }

    /** Of a long list, the symbols that the other lacks come first. */
    private static String words(Set<String> symbols, Set<String> other) {
        if (symbols.size() <= SHOWN) {
            return String.join(", ", symbols);
        }
        return symbols.stream()
                        .sorted(Comparator.comparing(other::contains))
                        .limit(SHOWN)
                        .collect(Collectors.joining(", "))
                + " and " + (symbols.size() - SHOWN) + " more";
    }
}
