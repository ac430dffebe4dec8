package octa.storage;

import java.util.HashSet;
import java.util.Set;
import octa.run.Run;
import octa.storage.listing.ListOptions;
import octa.storage.listing.Listing;
import octa.storage.listing.ListingBuilder;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.spi.Store;

/** Lists a store that has only keys, page by page. */
final class KeyScan {
    private KeyScan() {}

    static Listing list(Folder folder, Store.Flat store, ListOptions options, Run run) throws StorageException {
        var listing = new ListingBuilder(options, run);
        Set<String> tokens = new HashSet<>();
        boolean exists = folder.location().path().isEmpty();
        boolean inOrder = store.listsInOrder();
        EntryPath last = EntryPath.ROOT;
        String token = null;
        do {
            run.checkCancelled();
            String current = token;
            Store.Page page = folder.retries().call(() -> store.list(current, options.maxDepth() > 0));
            exists |= !page.files().isEmpty() || !page.folders().isEmpty();
            for (Entry file : page.files()) {
                // A server that only looks like the real service may not keep its promise.
                inOrder &= last.compareTo(file.path()) <= 0;
                last = file.path();
            }
            listing.addKeys(page.files());
            page.folders().forEach(listing::reaches);
            token = page.next();
            if (token != null && !tokens.add(token)) {
                throw new StorageException(StorageException.Code.IO_ERROR, "the server repeats a page of its listing");
            }
        } while (token != null && !(inOrder && listing.isOverLimit()));
        if (!exists) {
            throw isFile(store)
                    ? new StorageException(StorageException.Code.NOT_A_FOLDER, "not a folder")
                    : new StorageException(StorageException.Code.NOT_FOUND, "no object lies under this prefix");
        }
        return listing.build();
    }

    /** It only chooses between two messages, so one attempt is enough. */
    private static boolean isFile(Store store) {
        try {
            store.asFile();
            return true;
        } catch (StorageException e) {
            return false;
        }
    }
}
