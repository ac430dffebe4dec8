package octa.storage.listing;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/** Learns, while files arrive in any order, a path after which none can be among the first {@code maxFiles}. */
final class FileLimit {
    private record Batch(EntryPath last, long count) {}

    private final int maxFiles;
    private final Queue<Batch> highestFirst =
            new PriorityQueue<>(Comparator.comparing(Batch::last).reversed());
    private long total;
    private volatile @Nullable EntryPath cutoff;

    FileLimit(int maxFiles) {
        this.maxFiles = maxFiles;
    }

    /** Records {@code count} files, none of them after {@code last}. */
    synchronized void add(EntryPath last, long count) {
        if (maxFiles == ListOptions.UNLIMITED || count == 0) {
            return;
        }
        highestFirst.add(new Batch(last, count));
        total += count;
        while (total - highestFirst.element().count() > maxFiles) {
            total -= highestFirst.remove().count();
        }
        if (total > maxFiles) {
            cutoff = highestFirst.element().last();
        }
    }

    boolean isExceeded() {
        return cutoff != null;
    }

    boolean isPast(EntryPath path) {
        EntryPath last = cutoff;
        return last != null && path.compareTo(last) > 0;
    }
}
