package octa.storage.listing;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import octa.run.Workers;
import octa.storage.filter.PathList;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Store;

/** Lists a store that has only keys. The first pages show whether there is more to do, and how best to do it. */
final class KeyListing {
    private static final int PAGES_BEFORE_SPLITTING = 5;
    private static final int LOOKUPS_AT_A_TIME = 4096;

    private final ListedRoot root;
    private final Store.Flat store;
    private final ListOptions options;
    private final boolean recursive;

    KeyListing(ListedRoot root, Store.Flat store, ListOptions options) {
        EntryPath folder = options.scope().folder();
        this.root = root;
        this.store = folder.isRoot() ? store : store.under(folder);
        this.options = options;
        this.recursive = options.maxDepth() > 0;
    }

    Listing list() throws StorageException {
        Store.Page first = root.retries().contact(() -> store.list(null, recursive));
        PathList paths = options.scope().paths();
        if (first.next() != null && paths != null) {
            return lookUp(paths);
        }
        if (store.canStartAfter() && options.scope().range().isAll()) {
            first = withNextPages(first);
        }
        if (store.canStartAfter()
                && first.next() != null
                && store.suitsSplitting(!options.scope().range().isAll())) {
            try (var listing = new ListingBuilder(options, root.run())) {
                if (new KeyScan(root, store, options, listing).scan(first)) {
                    return listing.build();
                }
                listing.retract();
            }
        }
        return listInOneStream(first);
    }

    /** A bucket of a few pages is not worth splitting, and so need not rely on the server's order. */
    private Store.Page withNextPages(Store.Page first) throws StorageException {
        List<Entry> files = new ArrayList<>(first.files());
        List<EntryPath> folders = new ArrayList<>(first.folders());
        String next = first.next();
        for (int pages = 1;
                pages < PAGES_BEFORE_SPLITTING && next != null && files.size() <= options.maxFiles();
                pages++) {
            String token = next;
            Store.Page page = root.retries().call(() -> store.list(token, recursive));
            files.addAll(page.files());
            folders.addAll(page.folders());
            next = page.next();
        }
        return new Store.Page(files, folders, next);
    }

    /** Needs nothing of the server but its page tokens. */
    private Listing listInOneStream(Store.Page first) throws StorageException {
        try (var listing = new ListingBuilder(options, root.run())) {
            var stream = new KeyStream(null, null);
            boolean exists = root.location().path().isEmpty()
                    || !options.scope().folder().isRoot();
            boolean inOrder = store.listsInOrder();
            Store.Page page = first;
            while (true) {
                exists |= !page.files().isEmpty() || !page.folders().isEmpty();
                // A server that only looks like the real service may not keep its promise.
                inOrder &= stream.advance(page);
                listing.addKeys(page.files());
                page.folders().forEach(listing::reaches);
                String token = page.next();
                if (token == null || (inOrder && listing.limit().isExceeded())) {
                    break;
                }
                if (stream.repeatsAPage()) {
                    throw new StorageException(Code.IO_ERROR, "the server repeats a page of its listing");
                }
                page = root.retries().call(() -> store.list(token, recursive));
            }
            if (!exists) {
                throw isFile()
                        ? new StorageException(Code.NOT_A_FOLDER, "not a folder")
                        : new StorageException(Code.NOT_FOUND, "no object lies under this prefix");
            }
            return listing.build();
        }
    }

    /** It only chooses between two messages, so one attempt is enough. */
    private boolean isFile() {
        try {
            store.asFile();
            return true;
        } catch (StorageException e) {
            return false;
        }
    }

    /** Asks for each path by its name, so that a short list does not list a huge bucket. */
    private Listing lookUp(PathList paths) {
        try (var listing = new ListingBuilder(options, root.run());
                var workers = new Workers(true, options.jobs(), root.run())) {
            List<EntryPath> wanted = paths.paths().stream()
                    .filter(path -> options.scope().hasFile(path) && listing.reaches(path.parent()))
                    .filter(listing::admits)
                    .toList();
            for (int at = 0; at < wanted.size() && !listing.limit().isPast(wanted.get(at)); at += LOOKUPS_AT_A_TIME) {
                List<EntryPath> batch = wanted.subList(at, Math.min(at + LOOKUPS_AT_A_TIME, wanted.size()));
                workers.map(batch, path -> find(path, listing)).forEach(listing::addKeys);
            }
            return listing.build();
        }
    }

    private List<Entry> find(EntryPath path, ListingBuilder listing) {
        List<Entry> found = new ArrayList<>();
        for (EntryPath spelling : usualSpellings(path)) {
            try {
                root.retries().call(() -> store.find(spelling)).ifPresent(found::add);
            } catch (StorageException e) {
                listing.add(new Listing.Gap(spelling, e));
            }
        }
        return found;
    }

    /** The folders and the file's name, each as given, composed or decomposed. An ASCII path has just one. */
    private static Set<EntryPath> usualSpellings(EntryPath path) {
        Set<EntryPath> spellings = new LinkedHashSet<>(List.of(path));
        if (!path.isAscii() && path.isUtf8()) {
            String text = path.toString();
            int name = text.lastIndexOf('/') + 1;
            for (String folders : forms(text.substring(0, name))) {
                forms(text.substring(name)).forEach(form -> spellings.add(EntryPath.of(folders + form)));
            }
        }
        return spellings;
    }

    private static List<String> forms(String text) {
        return List.of(
                text, Normalizer.normalize(text, Normalizer.Form.NFC), Normalizer.normalize(text, Normalizer.Form.NFD));
    }
}
