package octa.drift.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.drift.column.ColumnPairing;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Kind;
import octa.drift.model.ScannedFile;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} folders above the files, which a loader turns into columns. */
public final class Partitions {
    private final Map<List<String>, List<ScannedFile>> byKeys = new LinkedHashMap<>();

    /** The files are in path order. */
    public Partitions(List<ScannedFile> files, boolean ignoreCase) {
        Map<String, String> spellings = new HashMap<>();
        for (ScannedFile file : files) {
            List<String> keys = keys(file.name());
            if (ignoreCase) {
                keys.replaceAll(key -> spellings.computeIfAbsent(ColumnPairing.fold(key), _ -> key));
            }
            byKeys.computeIfAbsent(keys, _ -> new ArrayList<>()).add(file);
        }
    }

    /** The files whose keys are not those of most files. */
    public List<Departure> drift(FileChanges changes) {
        List<String> usual = Collections.max(
                        byKeys.entrySet(),
                        Comparator.comparingInt(entry -> entry.getValue().size()))
                .getKey();
        List<Departure> drift = new ArrayList<>();
        byKeys.forEach((keys, files) -> {
            for (String key : oddKeys(usual, keys)) {
                var change = new FileChanges.Change(key, false, Kind.PARTITION, joined(usual), joined(keys));
                drift.add(changes.entry(change, files, null));
            }
        });
        return drift;
    }

    public void warnOfKeysThatAreColumns(Run run) {
        Set<String> warned = new HashSet<>();
        byKeys.forEach((keys, files) -> {
            Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            for (ScannedFile file : files) {
                if (!seen.add(file.schema())) {
                    continue;
                }
                for (String key : keys) {
                    if (hasColumn(file.schema(), key) && warned.add(key)) {
                        run.warn(
                                "partition-key-is-column",
                                key + " is both a partition folder and a column in the files, as in " + file.name()
                                        + "; a loader may refuse it or overwrite the column");
                    }
                }
            }
        });
    }

    private static boolean hasColumn(Schema schema, String key) {
        return schema.columns().stream().map(Column::name).anyMatch(key::equalsIgnoreCase);
    }

    private static List<String> keys(String path) {
        List<String> keys = new ArrayList<>();
        for (int start = 0, end; (end = path.indexOf('/', start)) >= 0; start = end + 1) {
            int sign = path.indexOf('=', start);
            if (sign > start && sign < end) {
                keys.add(path.substring(start, sign));
            }
        }
        return keys;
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
