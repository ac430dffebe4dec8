package octa.storage.listing;

import java.util.List;
import java.util.Set;
import octa.storage.filter.Filter;
import octa.storage.model.CanonicalLocation;

/**
 * What a listing takes in.
 *
 * @param maxDepth how many levels of subfolders to enter; 0 is the top level only
 * @param skippedFolders names of folders that are not entered, at any depth
 * @param otherRoots the folders that this one is compared with, into which no link may lead
 * @param jobs folders listed at once; 0 suits the storage
 */
public record ListOptions(
        Filter filter,
        int maxDepth,
        int maxFiles,
        Set<String> skippedFolders,
        List<CanonicalLocation> otherRoots,
        int jobs) {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** Every file that the filter admits, down to a depth. */
    public static ListOptions of(Filter filter, int maxDepth) {
        return new ListOptions(filter, maxDepth, UNLIMITED, Set.of(), List.of(), 0);
    }
}
