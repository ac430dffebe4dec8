package octa.table;

import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import octa.format.SchemaReader;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.table.log.TableSource;

/** Finds the files of the table, or the tables, at a location. */
@Singleton
public final class Tables {
    private final List<TableSource> sources;
    private final List<SchemaReader> readers;

    /** The readers are for delete files. */
    public Tables(@All List<TableSource> sources, @All List<SchemaReader> readers) {
        // A table can carry both logs, as with Delta's UniForm. The choice must not depend on the order of beans.
        this.sources = sources.stream()
                .sorted(Comparator.comparing(TableSource::format))
                .toList();
        this.readers = readers;
    }

    /** The location as one table: a file, the root of a Delta or Iceberg table, or a plain folder. */
    public Table one(Folder folder, TableOptions options, Run run) {
        FolderFiles found = FolderFiles.list(folder, options);
        Map<EntryPath, TableRoot> roots = roots(folder, found, Set.of(EntryPath.ROOT), options, run);
        TableRoot root = roots.get(EntryPath.ROOT);
        if (root != null) {
            Table table = LiveFiles.of(folder, root, options.filter());
            warnOfUnmatched(options.filter().includePatterns(), List.of(table), options, run);
            return table;
        }
        warnOfUnmatched(found.unmatchedIncludes(), List.of(), options, run);
        var table = new Plain(folder, EntryPath.ROOT);
        found.files().forEach(file -> table.add(file, found.isOneFile()));

        found.unknown().forEach(unknown -> table.unread.add(unknown.why()));
        table.ignoredCount = found.sidecars().size();
        return table.build(List.copyOf(roots.keySet())).plusLeftOut(found.leftOut(_ -> true));
    }

    /**
     * Each folder that holds files as a table of its own, in path order. Partition folders belong to the table above
     * them, and all under a Delta or Iceberg root belongs to that table. A table may hold only sidecars or notes.
     */
    public List<Table> perFolder(Folder folder, TableOptions options, Run run) {
        FolderFiles found = FolderFiles.list(folder, options);
        Map<EntryPath, TableRoot> roots = roots(folder, found, found.folders(), options, run);
        Map<EntryPath, Plain> plain = new TreeMap<>();
        var discarded = new Plain(folder, EntryPath.ROOT);
        Function<EntryPath, Plain> owner = path -> isInside(path, roots.keySet())
                ? discarded
                : plain.computeIfAbsent(PartitionFolders.tableRoot(path), root -> new Plain(folder, root));
        found.files().forEach(file -> owner.apply(file.path()).add(file, found.isOneFile()));
        found.unknown().forEach(unknown -> owner.apply(unknown.path()).unread.add(unknown.why()));
        found.sidecars().forEach(sidecar -> owner.apply(sidecar).ignoredCount++);

        Map<EntryPath, Table> tables = new TreeMap<>();
        plain.forEach((root, table) -> tables.put(root, table.build(List.of())));
        roots.forEach((path, root) -> tables.put(path, LiveFiles.of(folder, root, options.filter())));
        // A table with a log has counted its own live files.
        long leftOut = found.leftOut(at -> !roots.containsKey(at) && !isInside(at, roots.keySet()));
        tables.keySet().stream()
                .findFirst()
                .ifPresent(first -> tables.computeIfPresent(first, (_, table) -> table.plusLeftOut(leftOut)));
        warnOfUnmatched(found.unmatchedIncludes(), tables.values(), options, run);
        return List.copyOf(tables.values());
    }

    /** Warns of each of these include patterns that no file of the tables matches either. */
    private static void warnOfUnmatched(
            Collection<String> includes, Collection<Table> tables, TableOptions options, Run run) {
        Set<String> unmatched = new TreeSet<>(includes);
        tables.stream()
                .flatMap(table -> table.files().stream())
                .takeWhile(_ -> !unmatched.isEmpty())
                .forEach(file ->
                        options.filter().includesMatching(file.entry().path()).forEach(unmatched::remove));
        unmatched.forEach(
                pattern -> run.warn("include-unmatched", "the include pattern '" + pattern + "' matches no file"));
    }

    /**
     * The roots of Delta and Iceberg tables. Only log folders that the listing met are looked into, so a plain folder
     * costs no further request. Patterns can hide a log, so with those the {@code suspects} are looked into too.
     */
    private Map<EntryPath, TableRoot> roots(
            Folder folder, FolderFiles found, Set<EntryPath> suspects, TableOptions options, Run run) {
        Map<EntryPath, TableRoot> roots = new TreeMap<>();
        if (options.plainFiles() || found.isOneFile()) {
            return roots;
        }
        boolean hidden = options.filter().hasPatterns();
        // One more listing costs less than a look into each of many folders.
        FolderFiles unfiltered =
                hidden && suspects.size() > 1 ? FolderFiles.list(folder, options.withoutFilter()) : null;
        for (TableSource source : sources) {
            Set<EntryPath> candidates = found.parentsOf(source.logFolder());
            if (unfiltered != null) {
                unfiltered.parentsOf(source.logFolder()).stream()
                        .filter(suspects::contains)
                        .forEach(candidates::add);
            } else if (hidden) {
                candidates.addAll(suspects);
            }
            for (EntryPath path : candidates) {
                if (!roots.containsKey(path)) {
                    var root = new TableRoot(folder, path, source, readers, options, run);
                    if (root.isTable()) {
                        roots.put(path, root);
                    }
                }
            }
        }
        return roots;
    }

    private static boolean isInside(EntryPath path, Set<EntryPath> roots) {
        for (EntryPath at = path; !roots.isEmpty() && !at.isRoot(); ) {
            at = at.parent();
            if (roots.contains(at)) {
                return true;
            }
        }
        return false;
    }

    private static final class Plain {
        private final Folder folder;
        private final EntryPath root;
        private final List<TableFile> files = new ArrayList<>();
        private final List<Table.Unread> unread = new ArrayList<>();
        private int ignoredCount;

        Plain(Folder folder, EntryPath root) {
            this.folder = folder;
            this.root = root;
        }

        void add(Entry file, boolean isOneFile) {
            files.add(new PlainFile(folder, root, file, isOneFile));
        }

        Table build(List<EntryPath> nestedTables) {
            return new Table(root, null, files, unread, ignoredCount, 0, nestedTables);
        }
    }
}
