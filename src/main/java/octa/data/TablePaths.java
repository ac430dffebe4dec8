package octa.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import octa.format.FileNames;
import octa.format.Formats;
import octa.table.Table;
import octa.table.TableFile;

/** Gives the tables among a folder's files the paths by which they are paired. Notes alone make no table. */
final class TablePaths {
    private TablePaths() {}

    static Map<String, Table> byFolder(List<Table> tables, Formats formats) {
        Map<String, Table> byPath = new HashMap<>();
        for (Table table : tables) {
            if (holdsData(table, formats)) {
                byPath.put(table.root().isRoot() ? "." : table.root().toString(), table);
            }
        }
        return byPath;
    }

    /** Exports are flat and lakes are not, so {@code products.csv} becomes a table if the other side has one called {@code products}. */
    static Map<String, Table> withFilesAsTables(Map<String, Table> own, Set<String> others, Formats formats) {
        Map<String, Table> byPath = new HashMap<>();
        own.forEach((path, table) -> {
            List<TableFile> rest = new ArrayList<>();
            for (TableFile file : table.files()) {
                String stem = stem(file);
                boolean moves =
                        table.log() == null && others.contains(stem) && !own.containsKey(stem) && isData(file, formats);
                (moves ? byPath.computeIfAbsent(stem, _ -> empty(table)).files() : rest).add(file);
            }
            var left = new Table(
                    table.root(),
                    table.log(),
                    rest,
                    table.skipped(),
                    table.unlisted(),
                    table.ignoredCount(),
                    table.leftOut());
            if (holdsData(left, formats)) {
                byPath.put(path, left);
            }
        });
        return byPath;
    }

    /** Files whose paths differ only in their extensions are the parts of one table. */
    static Map<String, Table> byFile(Table whole, Formats formats) {
        Map<String, Table> byPath = new HashMap<>();
        Function<String, Table> at = path -> byPath.computeIfAbsent(path, _ -> empty(whole));
        whole.files().stream()
                .filter(file -> isData(file, formats))
                .forEach(file -> at.apply(stem(file)).files().add(file));
        whole.unread()
                .forEach(unread -> at.apply(FileNames.withoutExtensions(unread.file()))
                        .skipped()
                        .add(unread));
        return byPath;
    }

    private static Table empty(Table like) {
        return new Table(like.root(), like.log(), new ArrayList<>(), new ArrayList<>(), List.of(), 0, 0);
    }

    private static boolean holdsData(Table table, Formats formats) {
        return table.log() != null
                || !table.unread().isEmpty()
                || table.files().stream().anyMatch(file -> isData(file, formats));
    }

    private static boolean isData(TableFile file, Formats formats) {
        return !formats.isNotData(file.entry().path().name());
    }

    private static String stem(TableFile file) {
        return FileNames.withoutExtensions(file.entry().path().toString());
    }
}
