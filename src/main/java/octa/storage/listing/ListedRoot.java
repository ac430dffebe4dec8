package octa.storage.listing;

import java.util.function.Predicate;
import octa.run.Run;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import octa.storage.retry.Retries;
import octa.storage.spi.Store;

/**
 * A location that is open for listing.
 *
 * @param allowed whether the caller may follow a link to a place
 */
public record ListedRoot(
        Location location, CanonicalLocation place, Predicate<CanonicalLocation> allowed, Retries retries, Run run) {
    public Listing list(Store store, ListOptions options) throws StorageException {
        return switch (store) {
            case Store.Flat flat -> new KeyListing(this, flat, options).list();
            case Store.Tree tree -> TreeWalk.list(this, tree, options);
        };
    }
}
