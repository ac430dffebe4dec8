package octa.storage.listing;

import java.util.List;
import java.util.Set;
import octa.storage.io.Spool;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.spi.Child;
import org.jspecify.annotations.Nullable;

/**
 * What a folder holds. Each collection is in path order, has each path once, and can be iterated any number of times
 * until the listing is closed. A large one is read from a temporary file.
 *
 * @param lastKept null unless the folder has more files than the limit, all of them after this one
 * @param isAllNfc whether every file's path is in Unicode's composed form
 * @param gaps paths at and under which nothing is known
 * @param danglingLinks links to nothing; each may stand for a file or a folder
 * @param skippedFolders those named in {@link ListOptions#skippedFolders}
 * @param foldersTooDeep the first folders below {@link ListOptions#maxDepth}
 * @param leftOut the files and unentered folders that the patterns or the depth left out
 * @param leftOutFolders the first few of those folders
 * @param unmatchedIncludes the include patterns that admitted no file
 */
public record Listing(
        Spool<Entry> entries,
        @Nullable EntryPath lastKept,
        boolean isAllNfc,
        Spool<Gap> gaps,
        Spool<Child.DanglingLink> danglingLinks,
        Spool<EntryPath> skippedFolders,
        Spool<EntryPath> foldersTooDeep,
        Spool<EntryPath> leftOut,
        List<String> leftOutFolders,
        Set<String> unmatchedIncludes)
        implements AutoCloseable {
    public record Gap(EntryPath path, StorageException cause) {
        public static Gap of(Child.DanglingLink link) {
            return new Gap(
                    link.path(),
                    new StorageException(
                            StorageException.Code.DANGLING_LINK,
                            "a link to " + link.target() + ", which does not exist"));
        }
    }

    public boolean truncated() {
        return lastKept != null;
    }

    /** The entries copied into memory, for a caller that keeps them all anyway. */
    public List<Entry> files() {
        return List.copyOf(entries);
    }

    @Override
    public void close() {
        List.of(entries, gaps, danglingLinks, skippedFolders, foldersTooDeep, leftOut)
                .forEach(Spool::close);
    }
}
