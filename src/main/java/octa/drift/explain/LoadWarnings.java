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
import octa.format.FileWarning;
import octa.run.Run;

/** Warns of what can break a load although the columns agree. */
public final class LoadWarnings {
    private LoadWarnings() {}

    /** One file's warning, and how many files gave one of its code about the same subject. */
    private record Repeated(ScannedFile first, FileWarning warning, int files) {
        Repeated again() {
            return new Repeated(first, warning, files + 1);
        }

        String message() {
            String others =
                    files == 1 ? "" : " (likewise in " + (files - 1) + (files == 2 ? " more file)" : " more files)");
            return first.name() + ": " + warning.message() + others;
        }
    }

    /** The tables are in path order, so the warnings do not depend on which file was read first. */
    public static void raise(List<ScannedFile> tables, Run run) {
        ScannedFile parquet = null;
        ScannedFile text = null;
        Map<String, Map<String, List<ScannedFile>>> spellings = new TreeMap<>();
        Map<List<String>, Repeated> warnings = new LinkedHashMap<>();
        for (ScannedFile table : tables) {
            if (table.read() instanceof FileSchema.Inferred inferred) {
                text = text == null ? table : text;
                for (FileWarning warning : inferred.warnings()) {
                    warnings.merge(
                            List.of(warning.code(), warning.subject()),
                            new Repeated(table, warning, 1),
                            (first, _) -> first.again());
                }
                inferred.spelling()
                        .forEach((aspect, way) -> spellings
                                .computeIfAbsent(aspect, _ -> new LinkedHashMap<>())
                                .computeIfAbsent(way, _ -> new ArrayList<>())
                                .add(table));
            } else if (parquet == null
                    && table.isFile()
                    && table.reader().extensions().contains("parquet")) {
                parquet = table;
            }
        }
        warnings.values().forEach(repeated -> run.warn(repeated.warning().code(), repeated.message()));
        if (parquet != null && text != null) {
            run.warn(
                    "mixed-formats",
                    "Parquet files such as " + parquet.name() + " are mixed with "
                            + text.reader().name() + " files such as " + text.name()
                            + "; most loaders read one format at a time");
        }
        // A title moves the header, and one warning says both.
        if (spellings.getOrDefault("title rows above the header", Map.of()).size() > 1) {
            spellings.remove("header line");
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
