package octa.compare.side;

import java.util.List;
import octa.storage.Folder;
import octa.storage.listing.Listing;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;

/**
 * One listed folder of a comparison.
 *
 * @param folder for a snapshot, the location of its file, through which nothing is read
 * @param gaps the listing's, with those of its dangling links that count as errors
 */
public record Side(
        String label, String kind, Folder folder, List<Entry> files, boolean truncated, List<Listing.Gap> gaps) {
    /** For a side that is truncated: nothing is known of the paths after this one. */
    public EntryPath lastKept() {
        return files.getLast().path();
    }

    public boolean holds(EntryPath path) {
        int low = 0;
        int high = files.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = files.get(middle).path().compareTo(path);
            if (order == 0) {
                return true;
            }
            low = order < 0 ? middle + 1 : low;
            high = order > 0 ? middle - 1 : high;
        }
        return false;
    }
}
