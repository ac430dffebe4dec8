package octa.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import octa.data.model.Both;
import octa.data.model.DataRequest;
import octa.data.part.PartOpener;
import octa.format.FileNames;
import octa.table.Table;
import octa.table.TableFile;

/** The tables that are compared with each other. A side is empty if it has no table of this path. */
record TablePair(String path, Both<Optional<Table>> sides) {
    /** In path order. Folders and files that hold only notes give no pair. */
    static List<TablePair> of(Both<List<Table>> tables, DataRequest.Per per, boolean singleFiles, PartOpener opener) {
        Both<Map<String, Table>> byPath = tables.map(
                side -> per == DataRequest.Per.FILE ? byFile(side.getFirst(), opener) : byFolder(side, opener));
        if (singleFiles) {
            String path = byPath.older().keySet().stream().findFirst().orElse("");
            return List.of(new TablePair(path, tables.map(side -> side.stream().findFirst())));
        }
        Set<String> paths = new TreeSet<>(byPath.older().keySet());
        paths.addAll(byPath.newer().keySet());
        return paths.stream()
                .map(path -> new TablePair(path, byPath.map(side -> Optional.ofNullable(side.get(path)))))
                .toList();
    }

    Stream<TableFile> files() {
        return sides.list().stream().flatMap(Optional::stream).flatMap(table -> table.files().stream());
    }

    private static Map<String, Table> byFolder(List<Table> tables, PartOpener opener) {
        Map<String, Table> byPath = new HashMap<>();
        for (Table table : tables) {
            boolean holdsData = table.files().stream()
                    .anyMatch(file ->
                            !opener.formats().isNotData(file.entry().path().name()));
            if (holdsData || table.log() != null || !table.unread().isEmpty()) {
                byPath.put(table.root().isRoot() ? "." : table.root().toString(), table);
            }
        }
        return byPath;
    }

    /** Files whose paths differ only in their extensions are the parts of one table. */
    private static Map<String, Table> byFile(Table whole, PartOpener opener) {
        Map<String, Table> byPath = new HashMap<>();
        Function<String, Table> at = path -> byPath.computeIfAbsent(
                path, _ -> new Table(whole.root(), whole.log(), new ArrayList<>(), new ArrayList<>(), List.of(), 0, 0));
        for (TableFile file : whole.files()) {
            if (!opener.formats().isNotData(file.entry().path().name())) {
                at.apply(FileNames.withoutExtensions(file.entry().path().toString()))
                        .files()
                        .add(file);
            }
        }
        whole.unread()
                .forEach(unread -> at.apply(FileNames.withoutExtensions(unread.file()))
                        .skipped()
                        .add(unread));
        return byPath;
    }
}
