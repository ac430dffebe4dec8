package octa.storage.listing;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import octa.run.Run;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.spi.Child;
import org.jspecify.annotations.Nullable;

/** Gathers a listing from many threads and in any order, and keeps only the first files in path order. */
public final class ListingBuilder {
    private static final Comparator<Entry> BY_PATH = (a, b) -> a.path().compareTo(b.path());

    private final ListOptions options;
    private final Run run;
    private final ArrayList<Entry> files = new ArrayList<>();
    private final List<Listing.Gap> gaps = new ArrayList<>();
    private final List<Child.DanglingLink> danglingLinks = new ArrayList<>();
    private final Set<EntryPath> skippedFolders = new TreeSet<>();
    private final Set<EntryPath> foldersTooDeep = new TreeSet<>();

    /** The last file kept, once there are more than the limit. */
    private volatile @Nullable EntryPath cutoff;

    public ListingBuilder(ListOptions options, Run run) {
        this.options = options;
        this.run = run;
    }

    /** Whether to list a folder whose parents were entered. */
    public boolean enters(EntryPath folder) {
        if (isPastCutoff(folder) || !options.filter().enters(folder)) {
            return false;
        }
        boolean skipped =
                !options.skippedFolders().isEmpty() && options.skippedFolders().contains(folder.name());
        if (!skipped && folder.depth() < options.maxDepth()) {
            return true;
        }
        synchronized (this) {
            (skipped ? skippedFolders : foldersTooDeep).add(folder);
        }
        return false;
    }

    /** Whether a walk would have come to a folder, where there is no walk. */
    public boolean reaches(EntryPath folder) {
        if (options.maxDepth() == ListOptions.UNLIMITED
                && options.skippedFolders().isEmpty()) {
            return true;
        }
        Deque<EntryPath> chain = new ArrayDeque<>();
        for (EntryPath at = folder; !at.isRoot(); at = at.parent()) {
            chain.push(at);
        }
        return chain.stream().allMatch(this::enters);
    }

    /** Adds files from any depth, as a store without folders lists them. */
    public void addKeys(List<Entry> keys) {
        add(keys.stream()
                .filter(key -> reaches(key.path().parent()) && key.path().depth() <= options.maxDepth())
                .toList());
    }

    /** Adds files whose folder was entered. */
    public void add(List<Entry> found) {
        List<Entry> admitted = new ArrayList<>(found.size());
        for (Entry file : found) {
            if (!isPastCutoff(file.path()) && options.filter().admits(file.path())) {
                admitted.add(file);
            }
        }
        // Sorted runs, made in parallel, leave the last sort little to do.
        admitted.sort(BY_PATH);
        run.progress().listed(admitted.size());
        synchronized (this) {
            files.addAll(admitted);
            if (files.size() > 2L * options.maxFiles()) {
                sortAndTrim();
            }
        }
    }

    public synchronized void add(Listing.Gap gap) {
        gaps.add(gap);
    }

    public synchronized void add(Child.DanglingLink link) {
        danglingLinks.add(link);
    }

    public synchronized boolean isOverLimit() {
        if (files.size() > options.maxFiles()) {
            sortAndTrim();
        }
        return cutoff != null;
    }

    public synchronized Listing build() {
        sortAndTrim();
        files.trimToSize();
        gaps.removeIf(gap -> isPastCutoff(gap.path()));
        gaps.sort(Comparator.comparing(Listing.Gap::path));
        danglingLinks.removeIf(link -> isPastCutoff(link.path()));
        danglingLinks.sort(Comparator.comparing(Child.DanglingLink::path));
        return new Listing(
                files, cutoff != null, gaps, danglingLinks, List.copyOf(skippedFolders), List.copyOf(foldersTooDeep));
    }

    private boolean isPastCutoff(EntryPath path) {
        EntryPath last = cutoff;
        return last != null && path.compareTo(last) > 0;
    }

    private void sortAndTrim() {
        files.sort(BY_PATH);
        int kept = 0;
        for (int i = 0; i < files.size(); i++) {
            Entry file = files.get(i);
            if (kept == 0 || !files.get(kept - 1).path().equals(file.path())) {
                files.set(kept++, file);
            } else if (!files.get(kept - 1).equals(file)) {
                gaps.add(new Listing.Gap(
                        file.path(),
                        new StorageException(StorageException.Code.CHANGED, "listed twice, as two different files")));
            }
        }
        if (kept > options.maxFiles()) {
            kept = options.maxFiles();
            cutoff = files.get(kept - 1).path();
        }
        files.subList(kept, files.size()).clear();
    }
}
