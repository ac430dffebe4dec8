package octa.drift.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import octa.drift.model.Departure;
import octa.drift.model.ScannedFile;
import octa.format.Value;

/** A loader infers a partition column's type from its folders, and one odd value makes the whole column text. */
public final class PartitionTypes {
    private static final String TEXT = "text";
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");
    private static final Pattern DATE = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9:.]+)?");
    private static final Pattern HEX = Pattern.compile("\\p{XDigit}+");

    private PartitionTypes() {}

    /** The files are in path order. */
    public static List<Departure> drift(List<ScannedFile> files, FileChanges changes) {
        Map<String, Map<String, List<ScannedFile>>> byKey = new LinkedHashMap<>();
        for (ScannedFile file : files) {
            file.partition().forEach((key, value) -> {
                if (value instanceof Value.Written written && !written.text().isEmpty()) {
                    byKey.computeIfAbsent(key, _ -> new LinkedHashMap<>())
                            .computeIfAbsent(written.text(), _ -> new ArrayList<>())
                            .add(file);
                }
            });
        }
        List<Departure> drift = new ArrayList<>();
        byKey.forEach((key, byValue) -> {
            Map<String, List<String>> byType = byValue.keySet().stream()
                    .collect(Collectors.groupingBy(PartitionTypes::type, TreeMap::new, Collectors.toList()));
            // Of two types that are as common, the first is taken, and text sorts last.
            String usual = Collections.max(
                            byType.entrySet(),
                            Comparator.comparingInt(type -> type.getValue().size()))
                    .getKey();
            if (usual.equals(TEXT) || areHashes(byValue.keySet())) {
                return;
            }
            byType.remove(usual);
            byType.forEach((type, values) -> {
                List<ScannedFile> odd = values.stream()
                        .flatMap(value -> byValue.getOrDefault(value, List.of()).stream())
                        .sorted(ScannedFile.PATH_ORDER)
                        .toList();
                var change = new FileChanges.Change(
                        key, false, Departure.Kind.PARTITION, key + " as " + usual, key + " as " + type);
                drift.add(changes.entry(change, odd, null));
            });
        });
        return drift;
    }

    private static String type(String value) {
        return NUMBER.matcher(value).matches()
                ? "a number"
                : DATE.matcher(value).matches() ? "a date" : TEXT;
    }

    /** The first digits of a hash are text, although most of them look like numbers. */
    private static boolean areHashes(Set<String> values) {
        return values.stream().allMatch(HEX.asMatchPredicate())
                && values.stream().map(String::length).distinct().count() == 1;
    }
}
