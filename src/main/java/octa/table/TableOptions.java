package octa.table;

import java.util.List;
import octa.storage.filter.Filter;
import octa.storage.model.CanonicalLocation;
import octa.table.log.VersionChoice;

/**
 * Which files to take.
 *
 * @param filter applies to paths inside the given folder, and to a table's live files too
 * @param maxDepth how many levels of plain subfolders to enter; live files are found at any depth
 * @param plainFiles true to take every file, whatever a log says and even if its name is hidden
 * @param jobs folders listed at once; 0 suits the storage
 * @param otherRoots the folders that this one is compared with, into which no link may lead
 */
public record TableOptions(
        Filter filter,
        int maxDepth,
        boolean plainFiles,
        int jobs,
        List<CanonicalLocation> otherRoots,
        VersionChoice choice) {
    public TableOptions(Filter filter, int maxDepth, boolean plainFiles, int jobs) {
        this(filter, maxDepth, plainFiles, jobs, List.of(), VersionChoice.CURRENT);
    }

    TableOptions withoutFilter() {
        return new TableOptions(Filter.NONE, maxDepth, plainFiles, jobs, otherRoots, choice);
    }
}
