package octa.table;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.error.OctaException;
import octa.format.FileNames;
import octa.storage.Folder;
import octa.storage.filter.Filter;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;

/** What a plain listing of a folder found, with the sidecars set apart. {@code parents} are the folders that hold its files. */
record FolderFiles(
        List<Entry> files,
        Set<EntryPath> parents,
        Map<EntryPath, Skipped> unknown,
        List<EntryPath> sidecars,
        Map<EntryPath, Long> leftOutByFolder,
        Set<String> unmatchedIncludes,
        boolean isOneFile) {

    /** A location that is a file gives just that file, whatever its name and the patterns. */
    static FolderFiles list(Folder folder, TableOptions options) {
        try (Listing listing = folder.list(new ListOptions(
                options.filter(),
                options.maxDepth(),
                ListOptions.UNLIMITED,
                FileNames.SIDECAR_FOLDERS,
                options.otherRoots(),
                options.jobs()))) {
            return of(listing, options.maxDepth());
        } catch (OctaException e) {
            if (e.getCause() instanceof StorageException cause && cause.code() == StorageException.Code.NOT_A_FOLDER) {
                return new FolderFiles(
                        List.of(folder.asEntry()), Set.of(), Map.of(), List.of(), Map.of(), Set.of(), true);
            }
            throw e;
        }
    }

    /** Every file at any depth under a subfolder, in path order, and every path there that could not be listed. */
    static void listUnder(
            Folder folder,
            EntryPath under,
            TableOptions table,
            Consumer<Entry> files,
            BiConsumer<EntryPath, StorageException> gaps) {
        var options = new ListOptions(
                Filter.NONE, ListOptions.UNLIMITED, ListOptions.UNLIMITED, Set.of(), table.otherRoots(), table.jobs());
        try (Listing listing = folder.list(options.withFolder(under))) {
            listing.entries().forEach(files);
            listing.gaps().forEach(gap -> gaps.accept(gap.path(), gap.cause()));
            listing.danglingLinks()
                    .forEach(link ->
                            gaps.accept(link.path(), Listing.Gap.of(link).cause()));
        }
    }

    /** The file at this path, if the listing met it. */
    Optional<Entry> file(EntryPath path) {
        int at = Collections.binarySearch(Lists.transform(files, Entry::path), path);
        return at < 0 ? Optional.empty() : Optional.of(files.get(at));
    }

    /** How many files and folders were left out of the folders that pass the test. */
    long leftOut(Predicate<EntryPath> counted) {
        return leftOutByFolder.entrySet().stream()
                .filter(folder -> counted.test(folder.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** The folders in which a subfolder of this name was met. */
    Set<EntryPath> parentsOf(String name) {
        return Stream.of(parents.stream(), unknown.keySet().stream(), sidecars.stream())
                .flatMap(paths -> paths)
                .filter(path -> path.name().equals(name))
                .map(EntryPath::parent)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The root, and every folder above a file that is not a partition. */
    Set<EntryPath> folders() {
        Set<EntryPath> folders = new TreeSet<>(Set.of(EntryPath.ROOT));
        for (Entry file : files) {
            EntryPath at = PartitionFolders.tableRoot(file.path());
            while (folders.add(at)) {
                at = PartitionFolders.tableRoot(at);
            }
        }
        return folders;
    }

    private static FolderFiles of(Listing listing, int maxDepth) {
        var found = new FolderFiles(
                new ArrayList<>(),
                new HashSet<>(),
                new TreeMap<>(),
                new ArrayList<>(),
                new HashMap<>(),
                listing.unmatchedIncludes(),
                false);
        listing.entries().forEach(found::add);
        listing.leftOut().forEach(path -> found.leftOutByFolder.merge(path.parent(), 1L, Long::sum));
        found.sidecars.addAll(listing.skippedFolders());
        listing.gaps().forEach(gap -> found.add(gap.path(), gap.cause()));
        listing.danglingLinks()
                .forEach(link -> found.add(link.path(), Listing.Gap.of(link).cause()));
        for (EntryPath deep : listing.foldersTooDeep()) {
            String reason = "it lies more than " + maxDepth + " folders deep";
            found.unknown.put(deep, new Skipped(deep.toString(), Table.TOO_DEEP, reason, false));
        }

        return found;
    }

    private void add(Entry file) {
        if (FileNames.isSidecar(file.path().name())) {
            sidecars.add(file.path());
        } else {
            files.add(file);
            parents.add(file.path().parent());
        }
    }

    private void add(EntryPath path, StorageException cause) {
        if (FileNames.isSidecar(path.name()) || FileNames.SIDECAR_FOLDERS.contains(path.name())) {
            sidecars.add(path);
        } else {
            unknown.put(path, Skipped.of(path.toString(), cause));
        }
    }
}
