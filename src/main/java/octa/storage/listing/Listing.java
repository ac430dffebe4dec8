package octa.storage.listing;

import java.util.List;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.spi.Child;

/**
 * What a folder holds. Every list is in path order.
 *
 * @param truncated there are more files, all after the last one here
 * @param gaps paths at and under which nothing is known
 * @param danglingLinks links to nothing; each may stand for a file or a folder
 * @param skippedFolders those named in {@link ListOptions#skippedFolders}
 * @param foldersTooDeep the first folders below {@link ListOptions#maxDepth}
 */
public record Listing(
        List<Entry> files,
        boolean truncated,
        List<Gap> gaps,
        List<Child.DanglingLink> danglingLinks,
        List<EntryPath> skippedFolders,
        List<EntryPath> foldersTooDeep) {
    public record Gap(EntryPath path, StorageException cause) {
        public static Gap of(Child.DanglingLink link) {
            return new Gap(
                    link.path(),
                    new StorageException(
                            StorageException.Code.DANGLING_LINK,
                            "a link to " + link.target() + ", which does not exist"));
        }
    }
}
