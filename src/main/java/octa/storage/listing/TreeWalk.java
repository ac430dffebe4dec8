package octa.storage.listing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import octa.error.OctaException;
import octa.run.Workers;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Child;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** Lists a store that has folders, many at once, and decides which links to follow. */
final class TreeWalk {
    /** Links among folders can multiply the paths to a file without any cycle: 30 levels of two make a billion. */
    static final int MAX_ROUTES = 1000;

    /** With this many folders waiting, a thread lists the next one itself, so the queue stays short. */
    private static final int MAX_QUEUED = 4096;

    private static final int BATCH = 4096;

    /** A folder and those above it. Only after a link can a folder turn out to be somewhere else. */
    private record Visit(
            EntryPath path,
            Store.Directory directory,
            @Nullable Visit parent,
            boolean afterLink) {}

    private final ListedRoot root;
    private final ListOptions options;
    private final ListingBuilder listing;
    private final Workers workers;
    private final Queue<Future<Boolean>> pending = new ConcurrentLinkedQueue<>();
    private final AtomicInteger queued = new AtomicInteger();
    private final Map<CanonicalLocation, Integer> routesByLink = new ConcurrentHashMap<>();
    private volatile @Nullable OctaException refusal;

    private TreeWalk(ListedRoot root, ListOptions options, ListingBuilder listing, Workers workers) {
        this.root = root;
        this.options = options;
        this.listing = listing;
        this.workers = workers;
    }

    static Listing list(ListedRoot root, Store.Tree store, ListOptions options) throws StorageException {
        try (var listing = new ListingBuilder(options, root.run());
                var workers = new Workers(!root.location().isLocal(), options.jobs(), root.run())) {
            var walk = new TreeWalk(root, options, listing, workers);
            walk.list(new Visit(EntryPath.ROOT, root.retries().contact(store::root), null, false));
            // A task queues its subfolders before it ends, so the queue is empty only when the walk is done.
            for (Future<Boolean> task = walk.pending.poll(); task != null; task = walk.pending.poll()) {
                workers.await(task);
            }
            return listing.build();
        }
    }

    private void list(Visit visit) throws StorageException {
        OctaException refused = refusal;
        if (refused != null) {
            throw refused;
        }
        List<Entry> files = new ArrayList<>();
        root.retries().call(() -> {
            files.clear();
            visit.directory()
                    .list(visit.path(), options.links() == LinkMode.FOLLOW, options.scope()::touches, child -> {
                        take(child, visit, null, files);
                        if (files.size() == BATCH) {
                            root.run().checkCancelled();
                            listing.add(files);
                            files.clear();
                        }
                    });
            return true;
        });
        listing.add(files);
    }

    /** {@code target} is where the child really is, if it is the target of a link. */
    private void take(Child child, Visit parent, @Nullable CanonicalLocation target, List<Entry> files) {
        switch (child) {
            case Child.File(Entry file) when target != null -> files.add(file.reachedAt(target));
            case Child.File(Entry file)
            when parent.afterLink() ->
                files.add(file.reachedAt(
                        parent.directory().place().child(file.path().name())));
            case Child.File(Entry file) -> files.add(file);
            case Child.Subfolder(EntryPath path, Store.Directory directory) -> {
                if (listing.enters(path)) {
                    if (target != null && parent.afterLink()) {
                        countRoute(parent, path);
                    }
                    enter(new Visit(path, directory, parent, parent.afterLink() || target != null));
                }
            }
            case Child.Link _, Child.LinkText _, Child.LinkLoop _ when options.links() == LinkMode.SKIP -> {}
            case Child.LinkText(EntryPath path, String text) ->
                files.add(new Entry(path, 0, Entry.UNKNOWN_TIME, null, List.of(), new Content.Link(text)));
            case Child.Link _, Child.LinkLoop _
            when options.links() == LinkMode.COMPARE ->
                addGap(
                        child.path(),
                        new StorageException(Code.IO_ERROR, "the server does not say what the link holds"));
            case Child.Link link -> {
                if (counts(link.target()) && mayGoTo(link.place(), link.path())) {
                    take(link.target(), parent, link.place(), files);
                }
            }
            case Child.DanglingLink link -> {
                if (counts(link)) {
                    listing.add(link);
                }
            }
            case Child.LinkLoop loop -> {
                if (counts(loop)) {
                    warnOfCycle(loop.path());
                }
            }
            case Child.Special special -> {
                if (counts(special)) {
                    warn("special-file", special.path(), "is a pipe, socket or device, and was left out");
                }
            }
            case Child.Failed failed -> addGap(failed.path(), failed.cause());
        }
    }

    /** What is filtered out raises no warning and no error. */
    private boolean counts(Child child) {
        return switch (child) {
            case Child.File _, Child.Special _, Child.LinkText _ -> listing.admits(child.path());
            case Child.Subfolder _ -> listing.enters(child.path());
            case Child.Link link -> counts(link.target());
            case Child.DanglingLink _, Child.LinkLoop _, Child.Failed _ -> listing.mayHoldFiles(child.path());
        };
    }

    private void addGap(EntryPath path, StorageException cause) {
        if (listing.mayHoldFiles(path)) {
            listing.add(new Listing.Gap(path, cause));
        }
    }

    private void countRoute(Visit parent, EntryPath link) {
        if (routesByLink.merge(parent.directory().place().child(link.name()), 1, Integer::sum) > MAX_ROUTES) {
            var refused = new OctaException(root.location() + "/" + link + ": more than " + MAX_ROUTES
                    + " chains of links lead to this link; use --links compare or --links skip, or exclude it");
            refusal = refused;
            throw refused;
        }
    }

    private void enter(Visit visit) {
        if (visit.afterLink()) {
            CanonicalLocation place = visit.directory().place();
            for (Visit above = visit.parent(); above != null; above = above.parent()) {
                if (above.directory().place().equals(place)) {
                    warnOfCycle(visit.path());
                    return;
                }
            }
            if (!mayGoTo(place, visit.path())) {
                return;
            }
        }
        // Going deep after a link meets the limit on routes much sooner than going wide does.
        if (queued.get() >= (visit.afterLink() ? workers.jobs() : MAX_QUEUED)) {
            listOrRecordGap(visit);
            return;
        }
        queued.incrementAndGet();
        pending.add(workers.submit(1, () -> {
            queued.decrementAndGet();
            listOrRecordGap(visit);
            return true;
        }));
    }

    private void listOrRecordGap(Visit visit) {
        try {
            if (!listing.limit().isPast(visit.path())) {
                list(visit);
            }
        } catch (StorageException e) {
            listing.add(new Listing.Gap(visit.path(), e));
        }
    }

    /** Returns false, and records a gap, if the link leaves the sandbox or leads into another compared folder. */
    private boolean mayGoTo(CanonicalLocation place, EntryPath link) {
        if (!root.allowed().test(place)) {
            listing.add(new Listing.Gap(
                    link, new StorageException(Code.OUTSIDE_SANDBOX, "a link that leaves the sandbox")));
            return false;
        }
        for (CanonicalLocation other : options.otherRoots()) {
            // Where one root lies inside another, a place belongs to the inner one.
            boolean ownIsInner = other.contains(root.place()) && root.place().contains(place);
            if (other.contains(place) && !ownIsInner) {
                listing.add(new Listing.Gap(
                        link,
                        new StorageException(
                                Code.LINK_INTO_OTHER_ROOT, "a link into another of the compared folders")));
                return false;
            }
        }
        return true;
    }

    private void warnOfCycle(EntryPath link) {
        warn("link-cycle", link, "leads back to itself, and was left out");
    }

    /** A path that was listed only for its spelling is left to the range that it lies in. */
    private void warn(String code, EntryPath path, String what) {
        if (options.scope().range().contains(path) || options.scope().range().contains(path.asPrefix())) {
            root.run().warn(code, root.location() + "/" + path + " " + what);
        }
    }
}
