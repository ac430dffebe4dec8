package octa.storage.listing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Future;
import octa.run.Workers;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/**
 * Lists a large bucket in several streams, splitting its keys as it discovers them and skipping those outside the range.
 * That needs a server that lists in order and starts where it is told to, so both are checked throughout.
 */
final class KeyScan {
    private static final int MAX_STREAMS = 12;

    /** Without a page, the server refused the request. */
    private record Answer(KeyStream stream, Store.@Nullable Page page) {}

    private final ListedRoot root;
    private final Store.Flat store;
    private final ListOptions options;
    private final ListingBuilder listing;
    private final int maxStreams;
    private final SplitPoints points;
    private final NavigableSet<KeyStream> waiting =
            new TreeSet<>(Comparator.comparing(stream -> requireNonNull(stream.after())));
    private final List<Future<Answer>> requests = new ArrayList<>();
    private final Set<KeyStream> notYetStarted = new HashSet<>();

    /** The first key after each split point, as one of the two streams that meet there saw it. */
    private final Map<EntryPath, Optional<EntryPath>> seams = new HashMap<>();

    KeyScan(ListedRoot root, Store.Flat store, ListOptions options, ListingBuilder listing) {
        this.root = root;
        this.store = store;
        this.options = options;
        this.listing = listing;
        this.maxStreams = options.jobs() > 0 ? Math.min(options.jobs(), MAX_STREAMS) : MAX_STREAMS;
        this.points = new SplitPoints(options.scope().range());
    }

    /** Returns false if the server cannot be relied on, in which case what was gathered must be discarded. */
    boolean scan(Store.Page first) {
        var head = new KeyStream(null, null);
        if (!head.advance(first)
                || head.keys().size() < 2
                || (maxStreams == 1 && options.scope().range().isAll())) {
            return false;
        }
        // The next request starts inside the last page, so its answer shows whether the server obeys.
        List<EntryPath> keys = head.keys();
        EntryPath point = SplitPoints.between(keys.get(keys.size() - 2), keys.getLast());
        start(head.splitAt(point));
        meet(point, Optional.of(keys.getLast()));
        keep(head, first);
        try (var workers = new Workers(true, maxStreams, root.run())) {
            for (request(workers); !requests.isEmpty(); request(workers)) {
                Answer answer = workers.awaitAny(requests);
                if (answer.page() == null || !take(answer.stream(), answer.page())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Once the file limit is passed only the lowest stream goes on, since each of its pages can make the others needless. */
    private void request(Workers workers) {
        waiting.removeIf(stream -> isPastLimit(requireNonNull(stream.after())));
        while (!waiting.isEmpty() && (requests.isEmpty() || !isStopping())) {
            KeyStream stream = waiting.removeFirst();
            requests.add(workers.submit(1, () -> fetch(stream)));
        }
    }

    /** Only a service that promises its order is left before its last key, where a smaller one could still come. */
    private boolean isStopping() {
        return store.listsInOrder() && listing.limit().isExceeded();
    }

    private boolean isPastLimit(EntryPath key) {
        return isStopping() && listing.limit().isPast(key);
    }

    private Answer fetch(KeyStream stream) {
        EntryPath after = requireNonNull(stream.after());
        try {
            return new Answer(
                    stream, root.retries().call(() -> store.listAfter(after, stream.token(), options.maxDepth() > 0)));
        } catch (StorageException e) {
            // If the failure has nothing to do with where the page starts, listing in one stream reports it.
            return new Answer(stream, null);
        }
    }

    private boolean take(KeyStream stream, Store.Page page) {
        if (!stream.advance(page) || stream.repeatsAPage()) {
            return false;
        }
        keep(stream, page);
        List<EntryPath> keys = stream.keys();
        if (keys.isEmpty() && stream.token() != null) {
            waiting.add(stream);
            return true;
        }
        if (notYetStarted.remove(stream)) {
            EntryPath after = requireNonNull(stream.after());
            points.learn(after, !keys.isEmpty() && stream.covers(keys.getFirst()));
            if (!meet(after, keys.stream().findFirst())) {
                return false;
            }
        }
        Optional<EntryPath> beyond =
                keys.stream().filter(key -> !stream.covers(key)).findFirst();
        if (beyond.isPresent() || stream.token() == null) {
            return stream.through() == null || meet(stream.through(), beyond);
        }
        if (!isPastLimit(keys.getLast())) {
            goOn(stream, keys);
        }
        return true;
    }

    private void goOn(KeyStream stream, List<EntryPath> keys) {
        Optional<EntryPath> skip = points.endOfUnwanted(keys.getLast());
        if (skip.isPresent()) {
            if (stream.covers(skip.get()) && !skip.get().equals(stream.through())) {
                start(stream.splitAt(skip.get()));
            }
            return;
        }
        waiting.add(stream);
        int streams = requests.size() + waiting.size();
        if (streams < maxStreams && !isStopping()) {
            points.choose(keys.getFirst(), keys.getLast(), stream.through(), streams)
                    .ifPresent(point -> start(stream.splitAt(point)));
        }
    }

    private void start(KeyStream stream) {
        notYetStarted.add(stream);
        waiting.add(stream);
    }

    /** Returns false if the other stream at this point saw another key after it. */
    private boolean meet(EntryPath point, Optional<EntryPath> next) {
        if (seams.containsKey(point)) {
            return next.equals(seams.remove(point));
        }
        seams.put(point, next);
        return true;
    }

    private void keep(KeyStream stream, Store.Page page) {
        listing.addKeys(
                page.files().stream().filter(file -> stream.covers(file.path())).toList());
        page.folders().forEach(listing::reaches);
    }
}
