package octa.storage.listing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import octa.run.Run;
import octa.storage.TestStorage;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import octa.storage.retry.Retries;
import octa.storage.spi.Store;

/** A bucket that counts its requests, and can misbehave in ways that no real test server does. */
final class FakeKeys implements Store.Flat {
    enum Quirk {
        NONE,
        STARTS_AT_THE_KEY,
        SENDS_EMPTY_PAGES,
        IGNORES_START,
        REFUSES_START,
        NEEDS_AN_EXISTING_KEY,
        NEEDS_AN_EXISTING_FOLDER,
        IGNORES_CASE,
        SORTS_BY_FOLDER,
        SHUFFLES_LATER_PAGES
    }

    private static final Content.Bytes NO_BYTES = (_, _, _) -> {
        throw new AssertionError("a listing reads no file");
    };

    final AtomicInteger pages = new AtomicInteger();
    final AtomicInteger lookups = new AtomicInteger();
    final AtomicInteger keysSent = new AtomicInteger();
    final Run run = new Run();
    boolean promisesOrder = true;

    /** How many chains of pages were started at a key. */
    final AtomicInteger starts = new AtomicInteger();

    private final List<EntryPath> keys;
    private final int pageSize;
    private final Quirk quirk;
    private final Comparator<EntryPath> order;

    FakeKeys(Collection<String> names, int pageSize, Quirk quirk) {
        this.pageSize = pageSize;
        this.quirk = quirk;
        this.order = switch (quirk) {
            case IGNORES_CASE -> Comparator.comparing(EntryPath::toString, String.CASE_INSENSITIVE_ORDER);
            case SORTS_BY_FOLDER -> Comparator.comparing(key -> key.toString().replace('/', '\0'));
            default -> Comparator.naturalOrder();
        };
        this.keys =
                new ArrayList<>(names.stream().map(EntryPath::of).sorted(order).toList());
    }

    Listing listing(ListOptions options) throws StorageException {
        Location location = Location.parse("mem://bucket", TestStorage.EMPTY);
        var retries = new Retries(location, TestStorage.DEFAULTS.network(), run);
        return new ListedRoot(location, place(), _ -> true, retries, run).list(this, options);
    }

    @Override
    public Page list(String token, boolean recursive) {
        pages.incrementAndGet();
        int from = token == null ? 0 : Integer.parseInt(token.replace("!", ""));
        if (quirk == Quirk.SENDS_EMPTY_PAGES && token != null && !token.endsWith("!")) {
            return new Page(List.of(), List.of(), token + "!");
        }
        int to = Math.min(from + pageSize, keys.size());
        List<Entry> files = new ArrayList<>(
                keys.subList(from, to).stream().map(FakeKeys::entry).toList());
        if (quirk == Quirk.SHUFFLES_LATER_PAGES && from > 5 * pageSize) {
            Collections.shuffle(files, new Random(from));
        }
        keysSent.addAndGet(files.size());
        return new Page(files, List.of(), to < keys.size() ? String.valueOf(to) : null);
    }

    @Override
    public Page listAfter(EntryPath after, String token, boolean recursive) throws StorageException {
        if (quirk == Quirk.REFUSES_START) {
            throw new StorageException(StorageException.Code.IO_ERROR, "not implemented");
        }
        if (token != null || quirk == Quirk.IGNORES_START) {
            return list(token, recursive);
        }
        starts.incrementAndGet();
        int found = Collections.binarySearch(keys, after, order);
        int from = found < 0 ? -found - 1 : quirk == Quirk.STARTS_AT_THE_KEY ? found : found + 1;
        boolean lost = (quirk == Quirk.NEEDS_AN_EXISTING_KEY && found < 0)
                || (quirk == Quirk.NEEDS_AN_EXISTING_FOLDER
                        && keys.stream().noneMatch(key -> key.parent().equals(after.parent())));
        return list(String.valueOf(lost ? keys.size() : from), recursive);
    }

    @Override
    public Optional<Entry> find(EntryPath path) {
        lookups.incrementAndGet();
        return Optional.of(path).filter(keys::contains).map(FakeKeys::entry);
    }

    private static Entry entry(EntryPath key) {
        return new Entry(key, 1, 0, "v1", List.of(), NO_BYTES);
    }

    @Override
    public boolean canStartAfter() {
        return true;
    }

    @Override
    public boolean listsInOrder() {
        return promisesOrder;
    }

    @Override
    public CanonicalLocation place() {
        return new CanonicalLocation("mem", "");
    }

    @Override
    public Entry asFile() throws StorageException {
        throw new StorageException(StorageException.Code.NOT_A_FILE, "not a file");
    }
}
