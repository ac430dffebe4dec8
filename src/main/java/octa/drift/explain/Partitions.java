package octa.drift.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import octa.drift.group.Group;
import octa.drift.model.ColumnPairing;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Kind;
import octa.drift.model.ScannedFile;
import octa.drift.model.Severity;
import octa.run.Run;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} folders above the files, which a loader turns into columns. */
public final class Partitions {
    /** The files under one sequence of keys. */
    private static final class Layout {
        private final ScannedFile first;
        private final SortedSet<Integer> variants = new TreeSet<>();
        private int fileCount;

        Layout(ScannedFile first) {
            this.first = first;
        }
    }

    private final Map<List<String>, Layout> layouts = new LinkedHashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    private final Set<String> alsoStored = new HashSet<>();
    private final boolean ignoreCase;

    private Partitions(boolean ignoreCase) {
        this.ignoreCase = ignoreCase;
    }

    /** Also warns of a key that a file stores as a column. The files are in path order. */
    public static List<Departure> drift(List<ScannedFile> files, List<Group> variants, boolean ignoreCase, Run run) {
        boolean anyKey = false;
        for (ScannedFile file : files) {
            anyKey |= file.name().indexOf('=') > 0;
        }
        if (!anyKey) {
            return List.of();
        }
        Map<EntryPath, Integer> variantOf = new HashMap<>();
        List<Set<String>> columnsOf = new ArrayList<>();
        for (Group variant : variants) {
            variant.files().forEach(file -> variantOf.put(file.entry().path(), columnsOf.size()));
            columnsOf.add(variant.shape().schema().columns().stream()
                    .map(column -> ColumnPairing.fold(column.name()))
                    .collect(Collectors.toSet()));
        }
        var partitions = new Partitions(ignoreCase);
        for (ScannedFile file : files) {
            int variant = Objects.requireNonNull(variantOf.get(file.entry().path()));
            partitions.add(file, variant, columnsOf.get(variant), run);
        }
        return partitions.departures();
    }

    private void add(ScannedFile file, int variant, Set<String> columns, Run run) {
        List<String> keys = keys(file.name());
        Layout layout = layouts.computeIfAbsent(keys, _ -> new Layout(file));
        layout.fileCount++;
        if (layout.variants.add(variant)) {
            for (String key : keys) {
                if (columns.contains(ColumnPairing.fold(key)) && alsoStored.add(key)) {
                    run.warn(
                            "partition-key-is-column",
                            key + " is both a partition folder and a column in the files, as in " + file.name()
                                    + "; a loader may refuse it or overwrite the column");
                }
            }
        }
    }

    private List<String> keys(String path) {
        List<String> keys = new ArrayList<>();
        for (int start = 0, end; (end = path.indexOf('/', start)) >= 0; start = end + 1) {
            int sign = path.indexOf('=', start);
            if (sign > start && sign < end) {
                String key = path.substring(start, sign);
                keys.add(ignoreCase ? spellings.computeIfAbsent(ColumnPairing.fold(key), _ -> key) : key);
            }
        }
        return keys;
    }

    private List<Departure> departures() {
        List<String> usual = Collections.max(
                        layouts.entrySet(), Comparator.comparingInt(entry -> entry.getValue().fileCount))
                .getKey();
        List<Departure> departures = new ArrayList<>();
        layouts.forEach((keys, layout) -> {
            for (String key : oddKeys(usual, keys)) {
                departures.add(new Departure(
                        key,
                        null,
                        Kind.PARTITION,
                        Severity.BREAKING,
                        joined(usual),
                        joined(keys),
                        List.copyOf(layout.variants),
                        layout.fileCount,
                        layout.first.name(),
                        null));
            }
        });
        return departures;
    }

    /** The keys that only one list has. If there are none, the first key that is out of order. */
    private static Set<String> oddKeys(List<String> usual, List<String> keys) {
        Set<String> odd = new LinkedHashSet<>(usual);
        odd.addAll(keys);
        odd.removeIf(key -> usual.contains(key) && keys.contains(key));
        for (int i = 0; odd.isEmpty() && i < Math.max(usual.size(), keys.size()); i++) {
            if (i >= keys.size() || i >= usual.size() || !keys.get(i).equals(usual.get(i))) {
                odd.add(i < keys.size() ? keys.get(i) : usual.get(i));
            }
        }
        return odd;
    }

    private static @Nullable String joined(List<String> keys) {
        return keys.isEmpty() ? null : String.join("/", keys);
    }
}
