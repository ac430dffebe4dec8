package octa.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import octa.run.Run;
import octa.run.Workers;
import octa.storage.filter.Filter;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.listing.ListingBuilder;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Child;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** Lists a store that has folders, many at once, and decides which links to follow. */
final class TreeWalk {
    /** A folder and those above it. Only after a link can a folder turn out to be somewhere else. */
    private record Visit(
            EntryPath path,
            Store.Directory directory,
            @Nullable Visit parent,
            boolean afterLink) {}

    private final Folder folder;
    private final ListOptions options;
    private final Run run;
    private final ListingBuilder listing;
    private final Workers workers;
    private final Queue<Future<Boolean>> pending = new ConcurrentLinkedQueue<>();

    private TreeWalk(Folder folder, ListOptions options, Workers workers, Run run) {
        this.folder = folder;
        this.options = options;
        this.workers = workers;
        this.run = run;
        this.listing = new ListingBuilder(options, run);
    }

    static Listing list(Folder folder, Store.Tree store, ListOptions options, Run run) throws StorageException {
        try (var workers = new Workers(folder.isRemote(), options.jobs(), run)) {
            var walk = new TreeWalk(folder, options, workers, run);
            walk.list(new Visit(EntryPath.ROOT, folder.retries().call(store::root), null, false));
            // A task queues its subfolders before it ends, so the queue is empty only when the walk is done.
            for (Future<Boolean> task = walk.pending.poll(); task != null; task = walk.pending.poll()) {
                workers.await(task);
            }
            return walk.listing.build();
        }
    }

    private void list(Visit visit) throws StorageException {
        List<Entry> files = new ArrayList<>();
        for (Child child : folder.retries().call(() -> visit.directory().children(visit.path()))) {
            take(child, visit, visit.afterLink(), files);
        }
        listing.add(files);
    }

    private void take(Child child, Visit parent, boolean afterLink, List<Entry> files) {
        if (child instanceof Child.File file) {
            files.add(file.entry());
            return;
        }
        if (!counts(child)) {
            return;
        }
        switch (child) {
            case Child.File _ -> throw new IllegalStateException("taken above");
            case Child.Subfolder sub -> enter(new Visit(sub.path(), sub.directory(), parent, afterLink));
            case Child.Link link -> {
                if (mayGoTo(link.place(), link.path())) {
                    take(link.target(), parent, true, files);
                }
            }
            case Child.DanglingLink link -> listing.add(link);
            case Child.LinkLoop loop -> warnOfCycle(loop.path());
            case Child.Special special ->
                run.warn(
                        "special-file",
                        folder.nameOf(special.path()) + " is a pipe, socket or device, and was left out");
            case Child.Failed failed -> listing.add(new Listing.Gap(failed.path(), failed.cause()));
        }
    }

    /** What is filtered out raises no warning and no error. */
    private boolean counts(Child child) {
        Filter filter = options.filter();
        return switch (child) {
            case Child.File _, Child.Special _ -> filter.admits(child.path());
            case Child.Subfolder _ -> listing.enters(child.path());
            case Child.Link link -> counts(link.target());
            case Child.DanglingLink _, Child.LinkLoop _, Child.Failed _ ->
                filter.admits(child.path()) || filter.enters(child.path());
        };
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
        pending.add(workers.submit(1, () -> {
            try {
                list(visit);
            } catch (StorageException e) {
                listing.add(new Listing.Gap(visit.path(), e));
            }
            return true;
        }));
    }

    /** Records the gap if not. */
    private boolean mayGoTo(CanonicalLocation place, EntryPath link) {
        if (!folder.allows(place)) {
            listing.add(new Listing.Gap(
                    link, new StorageException(Code.OUTSIDE_SANDBOX, "a link that leaves the sandbox")));
            return false;
        }
        for (CanonicalLocation other : options.otherRoots()) {
            // Where one root lies inside another, a place belongs to the inner one.
            boolean ownIsInner =
                    other.contains(folder.place()) && folder.place().contains(place);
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
        run.warn("link-cycle", folder.nameOf(link) + " leads back to itself, and was left out");
    }
}
