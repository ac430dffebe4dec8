package octa.drift.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import octa.drift.model.ScannedFile;
import octa.format.FileSchema;
import octa.run.Run;

/** Warns of what can break a load although the columns agree. */
public final class LoadWarnings {
    private LoadWarnings() {}

    /** The tables are in path order, so the warnings do not depend on which file was read first. */
    public static void raise(List<ScannedFile> tables, Run run) {
        ScannedFile parquet = null;
        ScannedFile text = null;
        Map<String, Map<String, List<ScannedFile>>> spellings = new TreeMap<>();
        for (ScannedFile table : tables) {
            if (table.read() instanceof FileSchema.Inferred inferred) {
                text = text == null ? table : text;
                inferred.warnings()
                        .forEach(warning -> run.warn(warning.code(), table.name() + ": " + warning.message()));
                inferred.spelling()
                        .forEach((aspect, way) -> spellings
                                .computeIfAbsent(aspect, _ -> new LinkedHashMap<>())
                                .computeIfAbsent(way, _ -> new ArrayList<>())
                                .add(table));
            } else if (parquet == null && table.reader().extensions().contains("parquet")) {
                parquet = table;
            }
        }
        if (parquet != null && text != null) {
            run.warn(
                    "mixed-formats",
                    "Parquet files such as " + parquet.name() + " are mixed with "
                            + text.reader().name() + " files such as " + text.name()
                            + "; most loaders read one format at a time");
        }
        spellings.forEach((aspect, ways) -> {
            if (ways.size() > 1) {
                run.warn("spelling-differs", "the files differ in " + aspect + ": " + described(ways));
            }
        });
    }

    private static String described(Map<String, List<ScannedFile>> ways) {
        return ways.entrySet().stream()
                .sorted(Comparator.comparingInt(way -> -way.getValue().size()))
                .map(way -> way.getKey() + " in " + way.getValue().getFirst().name()
                        + (way.getValue().size() == 1
                                ? ""
                                : " and " + (way.getValue().size() - 1) + " more"))
                .collect(Collectors.joining("; "));
    }
}
