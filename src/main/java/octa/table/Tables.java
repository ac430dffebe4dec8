package octa.table;

import com.google.common.base.Splitter;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import octa.error.OctaException;
import octa.format.FileNames;
import octa.format.FormatException;
import octa.format.SchemaReader;
import octa.run.Run;
import octa.storage.Folder;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.table.log.TableSource;
import octa.table.log.VersionChoice;
import org.jspecify.annotations.Nullable;

/** Finds the files of the table, or the tables, at a location. */
@Singleton
public final class Tables {
    /** A table that is more than the files in its folder. */
    private record Managed(String format, boolean hasVersions, Supplier<Table> table) {}

    private static final String NO_VERSIONS = "only the root of a Delta or Iceberg table has versions";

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

    /** A file of a table's log, as a catalog names it, stands for that table. {@code version} is as the user wrote it. */
    public TableAddress address(String typed, Location location, @Nullable String version, boolean plainFiles) {
        if (plainFiles && version != null) {
            throw new OctaException("--plain-files (plain_files) ignores a table's log, so it cannot choose a version");
        }
        String separator = location.isLocal() ? File.separator : "/";
        List<String> names = new ArrayList<>(Splitter.on(separator).splitToList(location.path()));
        names.removeIf(name -> location.isLocal() && name.equals("."));
        int folder = names.size() - 2;
        for (TableSource source : sources) {
            if (!plainFiles
                    && folder >= 0
                    && names.get(folder).equals(source.logFolder())
                    && source.standsForTable(names.getLast())) {
                String path = String.join(separator, names.subList(0, folder));
                String root = location.isLocal()
                        ? path + separator
                        : new Location(location.scheme(), location.user(), location.host(), location.port(), path)
                                .toString();
                return new TableAddress(root, location.toString(), new VersionChoice(names.getLast(), version));
            }
        }
        return new TableAddress(typed, location.toString(), new VersionChoice(null, version));
    }

    /** The location as one table: a file, the root of a table with a log, or a plain folder. */
    public Table one(Folder folder, TableOptions options, Run run) {
        return one(folder, options, !options.plainFiles(), run);
    }

    /** The same, but with hidden files, for a caller that takes each file as a table of its own. */
    public Table everyFile(Folder folder, TableOptions options, Run run) {
        return one(folder, options, false, run);
    }

    private Table one(Folder folder, TableOptions options, boolean skipsHidden, Run run) {
        String logFile = options.choice().logFile();
        if (logFile != null) {
            TableSource source = sources.stream()
                    .filter(any -> any.standsForTable(logFile))
                    .findFirst()
                    .orElseThrow();
            var root = new TableRoot(folder, EntryPath.ROOT, source, readers, options, run);
            return withPatternsChecked(
                    LiveFiles.of(folder, root, options.filter(), _ -> Optional.empty()), options, run);
        }
        FolderFiles found = FolderFiles.list(folder, options);
        Map<EntryPath, Managed> roots = roots(folder, found, Set.of(EntryPath.ROOT), options, run);
        Managed root = roots.get(EntryPath.ROOT);
        if (!options.choice().isCurrent() && (root == null || !root.hasVersions)) {
            throw new OctaException(folder.location() + ": " + NO_VERSIONS);
        }
        if (root != null) {
            return withPatternsChecked(root.table.get(), options, run);
        }
        if (options.filter().hasPatterns() && found.folders().size() > 1) {
            roots = roots(folder, found, found.folders(), options, run);
        }
        warnOfUnmatched(found.unmatchedIncludes(), List.of(), options, run);
        var table = new PlainTable(folder, EntryPath.ROOT, skipsHidden);
        distribute(found, roots.keySet(), _ -> table);
        roots.forEach((path, nested) -> table.addNestedTable(path, nested.format));
        return table.build().plusLeftOut(found.leftOut(_ -> true));
    }

    private static Table withPatternsChecked(Table table, TableOptions options, Run run) {
        warnOfUnmatched(options.filter().includePatterns(), List.of(table), options, run);
        return table;
    }

    /**
     * Each folder that holds files as a table of its own, in path order. Partition folders belong to the table above
     * them, and all under the root of a table with a log belongs to that table. A table may hold only sidecars or notes.
     */
    public List<Table> perFolder(Folder folder, TableOptions options, Run run) {
        if (options.choice().logFile() != null) {
            return List.of(one(folder, options, run));
        }
        FolderFiles found = FolderFiles.list(folder, options);
        Map<EntryPath, Managed> roots = roots(folder, found, found.folders(), options, run);
        Map<EntryPath, PlainTable> plain = new TreeMap<>();
        distribute(
                found,
                roots.keySet(),
                path -> plain.computeIfAbsent(
                        PartitionFolders.tableRoot(path), root -> new PlainTable(folder, root, !options.plainFiles())));

        Map<EntryPath, Table> tables = new TreeMap<>();
        plain.forEach((root, table) -> tables.put(root, table.build()));
        roots.forEach((path, root) -> tables.put(path, root.table.get()));
        if (!options.choice().isCurrent()) {
            if (roots.values().stream().noneMatch(Managed::hasVersions)) {
                throw new OctaException(folder.location() + ": " + NO_VERSIONS);
            }
            var why = new FormatException(FormatException.Code.UNSUPPORTED, NO_VERSIONS);
            tables.replaceAll(
                    (path, table) -> (roots.containsKey(path) ? roots.get(path).hasVersions : holdsOnlyNotes(table))
                            ? table
                            : Table.refused(path, why));
        }
        // A table with a log has counted its own live files.
        long leftOut = found.leftOut(at -> !roots.containsKey(at) && !isInside(at, roots.keySet()));
        tables.keySet().stream()
                .findFirst()
                .ifPresent(first -> tables.computeIfPresent(first, (_, table) -> table.plusLeftOut(leftOut)));
        warnOfUnmatched(found.unmatchedIncludes(), tables.values(), options, run);
        return List.copyOf(tables.values());
    }

    private static boolean holdsOnlyNotes(Table table) {
        return table.files().stream()
                .allMatch(file -> FileNames.isNote(file.entry().path().name()));
    }

    /** Gives each path that lies under none of the {@code roots} to its owner. */
    private static void distribute(FolderFiles found, Set<EntryPath> roots, Function<EntryPath, PlainTable> owner) {
        found.files().stream()
                .filter(file -> !isInside(file.path(), roots))
                .forEach(file -> owner.apply(file.path()).add(file, found.isOneFile()));
        found.unknown().forEach((path, why) -> {
            if (!isInside(path, roots)) {
                owner.apply(path).addUnlisted(path, why);
            }
        });
        found.sidecars().stream()
                .filter(path -> !isInside(path, roots))
                .forEach(path -> owner.apply(path).addSidecar());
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
     * The roots of managed tables. Only log folders that the listing met are looked into, so a plain folder
     * costs no further request. Patterns can hide a log, so with those the {@code suspects} are looked into too.
     */
    private Map<EntryPath, Managed> roots(
            Folder folder, FolderFiles found, Set<EntryPath> suspects, TableOptions options, Run run) {
        Map<EntryPath, Managed> roots = new TreeMap<>();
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
                        roots.put(
                                path,
                                new Managed(
                                        source.format(),
                                        source.hasVersions(),
                                        () -> LiveFiles.of(folder, root, options.filter(), found::file)));
                    }
                }
            }
        }
        HiveAcid.roots(found)
                .forEach(path ->
                        roots.putIfAbsent(path, new Managed(HiveAcid.FORMAT, false, () -> HiveAcid.unsupported(path))));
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
}
