package octa.storage.listing;

import java.util.List;
import java.util.Set;
import octa.storage.filter.Filter;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * What a listing takes in.
 *
 * @param maxDepth how many levels of subfolders to enter; 0 is the top level only
 * @param skippedFolders names of folders that are not entered, at any depth
 * @param otherRoots the folders that this one is compared with, into which no link may lead
 * @param jobs requests or folders in progress at once; 0 suits the storage
 */
public record ListOptions(
        Filter filter,
        int maxDepth,
        int maxFiles,
        Set<String> skippedFolders,
        List<CanonicalLocation> otherRoots,
        int jobs,
        LinkMode links,
        ListScope scope) {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** Lists the whole folder, and follows links. */
    public ListOptions(
            Filter filter,
            int maxDepth,
            int maxFiles,
            Set<String> skippedFolders,
            List<CanonicalLocation> otherRoots,
            int jobs) {
        this(filter, maxDepth, maxFiles, skippedFolders, otherRoots, jobs, LinkMode.FOLLOW, ListScope.ALL);
    }

    /** Every file that the filter admits, down to a depth. */
    public static ListOptions of(Filter filter, int maxDepth) {
        return new ListOptions(filter, maxDepth, UNLIMITED, Set.of(), List.of(), 0);
    }

    public ListOptions withLinks(LinkMode mode) {
        return new ListOptions(filter, maxDepth, maxFiles, skippedFolders, otherRoots, jobs, mode, scope);
    }

    /** Only this range, and the other Unicode spellings of the names in it. */
    public ListOptions withRange(PathRange range) {
        return with(new ListScope(scope.folder(), range, scope.paths()));
    }

    /** Only these paths; null for all. */
    public ListOptions withPaths(@Nullable PathList paths) {
        return with(new ListScope(scope.folder(), scope.range(), paths));
    }

    /** Only this subfolder, which may be absent. Paths and depths still start at the root. */
    public ListOptions withFolder(EntryPath folder) {
        return with(new ListScope(folder, scope.range(), scope.paths()));
    }

    private ListOptions with(ListScope narrowed) {
        return new ListOptions(filter, maxDepth, maxFiles, skippedFolders, otherRoots, jobs, links, narrowed);
    }
}
