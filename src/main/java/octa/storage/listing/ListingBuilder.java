package octa.storage.listing;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import octa.run.Run;
import octa.run.Scope;
import octa.storage.filter.Filter;
import octa.storage.filter.PathRange;
import octa.storage.io.Spool;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.spi.Child;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a listing from many threads and in any order, and applies its options as the files arrive. Closing discards
 * what has not been built into a listing.
 */
public final class ListingBuilder implements AutoCloseable {
    private static final Comparator<Entry> BY_PATH = (a, b) -> a.path().compareTo(b.path());

    private final ListOptions options;
    private final Filter filter;
    private final PathRange range;
    private final Run run;
    private final FileLimit limit;
    private final Set<String> unmatchedIncludes = ConcurrentHashMap.newKeySet();
    private final Spool<Entry> files = new Spool<>(BY_PATH, new EntryCodec());
    private final Spool<Listing.Gap> gaps = gapSpool();
    private final Spool<Child.DanglingLink> danglingLinks = linkSpool();
    private final Spool<EntryPath> skippedFolders = pathSpool();
    private final Spool<EntryPath> foldersTooDeep = pathSpool();
    private final Spool<EntryPath> leftOut = pathSpool();
    private final NavigableSet<String> leftOutFolders = new TreeSet<>();
    private boolean filesHandedOver;

    public ListingBuilder(ListOptions options, Run run) {
        this.options = options;
        this.filter = options.filter();
        this.range = options.scope().range();
        this.run = run;
        this.limit = new FileLimit(options.maxFiles());
        unmatchedIncludes.addAll(filter.includePatterns());
    }

    /** Adds files from any depth, as a store without folders lists them. */
    public void addKeys(List<Entry> keys) {
        if (entersEveryFolder()) {
            add(keys);
            return;
        }
        List<Entry> reached = new ArrayList<>(keys.size());
        EntryPath folder = EntryPath.ROOT;
        boolean entered = true;
        for (Entry key : keys) {
            EntryPath parent = key.path().parent();
            if (!parent.equals(folder)) {
                folder = parent;
                entered = reaches(folder);
            }
            if (entered && key.path().depth() <= options.maxDepth()) {
                reached.add(key);
            } else if (entered) {
                // A key that starts with a slash lies in a folder that has no name.
                leaveOut(key.path());
            }
        }
        add(reached);
    }

    /** Whether a walk would have entered this folder and those above it, where there is no walk. */
    public boolean reaches(EntryPath folder) {
        return entersEveryFolder() || folder.withAncestors().stream().allMatch(this::enters);
    }

    private boolean entersEveryFolder() {
        return options.maxDepth() == ListOptions.UNLIMITED
                && options.skippedFolders().isEmpty()
                && !filter.hasPatterns();
    }

    /** Whether to list a folder whose parents were entered. Records why not. */
    boolean enters(EntryPath folder) {
        if (limit.isPast(folder) || !options.scope().leadsInto(folder)) {
            return false;
        }
        if (filter.enters(folder)) {
            if (!options.skippedFolders().isEmpty() && options.skippedFolders().contains(folder.name())) {
                skippedFolders.add(folder);
                return false;
            }
            if (folder.depth() < options.maxDepth()) {
                return true;
            }
            foldersTooDeep.add(folder);
        }
        // Of several ranges that reach into the folder, one counts it.
        if (range.contains(folder.asPrefix())) {
            leftOut.add(folder);
            synchronized (leftOutFolders) {
                if (leftOutFolders.add(folder + "/") && leftOutFolders.size() > Scope.FOLDERS_NAMED) {
                    leftOutFolders.pollLast();
                }
            }
        }
        return false;
    }

    /** Whether a file whose folder was entered belongs in the listing. Records it if a pattern leaves it out. */
    boolean admits(EntryPath file) {
        if (limit.isPast(file) || !options.scope().hasFile(file) || filter.hides(file)) {
            return false;
        }
        if (!filter.admits(file)) {
            leaveOut(file);
            return false;
        }
        if (!unmatchedIncludes.isEmpty()) {
            unmatchedIncludes.removeAll(filter.includesMatching(file));
        }
        return true;
    }

    private void leaveOut(EntryPath file) {
        if (range.contains(file)) {
            leftOut.add(file);
        }
    }

    /** As {@link #admits}, for a name that could be a file or a folder. */
    public boolean mayHoldFiles(EntryPath path) {
        return (options.scope().leadsInto(path) && filter.enters(path)) || admits(path);
    }

    /** Adds files whose folder was entered. */
    void add(List<Entry> found) {
        List<Entry> admitted = new ArrayList<>(found.size());
        long inRange = 0;
        for (Entry file : found) {
            if (admits(file.path())) {
                admitted.add(file);
                inRange += range.contains(file.path()) ? 1 : 0;
            }
        }
        if (!admitted.isEmpty()) {
            // Sorted batches, made in parallel, leave the last sort little to do.
            admitted.sort(BY_PATH);
            limit.add(admitted.getLast().path(), inRange);
            run.progress().listed(admitted.size());
            files.addAll(admitted);
        }
    }

    public void add(Listing.Gap gap) {
        gaps.add(gap);
    }

    public void add(Child.DanglingLink link) {
        danglingLinks.add(link);
    }

    FileLimit limit() {
        return limit;
    }

    /** Takes the files back off the progress count, before the folder is listed again. */
    void retract() {
        run.progress().listed(-files.count());
    }

    public Listing build() {
        try {
            var check = new Check();
            files.forEach(check::add);
            EntryPath last = check.isOverLimit || limit.isExceeded() ? check.lastKept : null;
            filesHandedOver = last == null && !check.hasRepeats;
            return new Listing(
                    filesHandedOver ? files : copy(files, new Spool<>(BY_PATH, new EntryCodec()), Entry::path, last),
                    last,
                    check.isAllNfc,
                    copy(gaps, gapSpool(), Listing.Gap::path, last),
                    copy(danglingLinks, linkSpool(), Child.DanglingLink::path, last),
                    copy(skippedFolders, pathSpool(), path -> path, last),
                    copy(foldersTooDeep, pathSpool(), path -> path, last),
                    copy(leftOut, pathSpool(), path -> path, last),
                    List.copyOf(leftOutFolders),
                    Set.copyOf(unmatchedIncludes));
        } finally {
            close();
        }
    }

    /** Looks at the sorted files for repeats, and for where the limit falls. */
    private final class Check {
        private @Nullable Entry previous;
        private @Nullable EntryPath lastKept;
        private long inRange;
        private boolean isOverLimit;
        private boolean hasRepeats;
        private boolean isAllNfc = true;

        void add(Entry file) {
            run.checkCancelled();
            EntryPath path = file.path();
            if (previous != null && previous.path().equals(path)) {
                hasRepeats = true;
                if (previous.size() != file.size()
                        || previous.modifiedNanos() != file.modifiedNanos()
                        || !Objects.equals(previous.version(), file.version())
                        || (file.content() instanceof Content.Digest
                                && !file.content().equals(previous.content()))) {
                    String reason = "listed twice, as two different files";
                    gaps.add(new Listing.Gap(path, new StorageException(StorageException.Code.CHANGED, reason)));
                }
            } else if (limit.isPast(path) || (range.contains(path) && ++inRange > options.maxFiles())) {
                isOverLimit = true;
            } else if (!isOverLimit) {
                lastKept = path;
                isAllNfc &= path.normalized(Normalizer.Form.NFC).equals(path);
            }
            previous = file;
        }
    }

    /** Copies each path once, up to {@code last}. */
    private static <T> Spool<T> copy(
            Spool<T> from, Spool<T> to, Function<T, EntryPath> pathOf, @Nullable EntryPath last) {
        EntryPath previous = null;
        for (T item : from) {
            EntryPath path = pathOf.apply(item);
            if (last != null && path.compareTo(last) > 0) {
                break;
            }
            if (!path.equals(previous)) {
                to.add(item);
            }
            previous = path;
        }
        return to;
    }

    @Override
    public void close() {
        List.of(gaps, danglingLinks, skippedFolders, foldersTooDeep, leftOut).forEach(Spool::close);
        if (!filesHandedOver) {
            files.close();
        }
    }

    private static Spool<Listing.Gap> gapSpool() {
        // An exception and its stack trace are much larger than a listed file.
        return new Spool<>(Comparator.comparing(Listing.Gap::path), Codecs.GAP, 4096);
    }

    private static Spool<Child.DanglingLink> linkSpool() {
        return new Spool<>(Comparator.comparing(Child.DanglingLink::path), Codecs.DANGLING_LINK);
    }

    private static Spool<EntryPath> pathSpool() {
        return new Spool<>(Comparator.<EntryPath>naturalOrder(), Codecs.PATH);
    }
}
