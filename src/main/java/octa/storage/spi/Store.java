package octa.storage.spi;

import java.util.List;
import java.util.Optional;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** One location on one back end. Each method makes a single attempt, and may be called from many threads. */
public sealed interface Store {
    /** What the location really is, however it was spelled and whichever connection reached it. */
    CanonicalLocation place() throws StorageException;

    /** The location itself as a file, under its last name. */
    Entry asFile() throws StorageException;

    /** Why the store's checksums deserve less trust than a service's own, if they do. */
    default Optional<String> checksumCaveat() {
        return Optional.empty();
    }

    /** An object store: keys under a prefix, a page at a time. */
    non-sealed interface Flat extends Store {
        /**
         * One page of the keys under the location.
         *
         * @param token the last page's {@code next}, or null for the first
         * @param recursive if false, keys below the top level come as {@code folders} only
         */
        Page list(@Nullable String token, boolean recursive) throws StorageException;

        /** Whether the service promises keys in the order of their UTF-8 bytes, so that a listing may stop early. */
        boolean listsInOrder();
    }

    /**
     * Part of a listing.
     *
     * @param files paths are relative to the location
     * @param folders folder markers and common prefixes, without the last slash; the location's own marker is the root
     * @param next null only at the end
     */
    record Page(
            List<Entry> files,
            List<EntryPath> folders,
            @Nullable String next) {}

    /** A file system: folders that are listed one by one. */
    non-sealed interface Tree extends Store {
        /** Fails if the location is missing or is not a folder. */
        Directory root() throws StorageException;
    }

    interface Directory {
        /** With links resolved. A walk that meets a place inside itself has found a cycle. */
        CanonicalLocation place();

        /** What the folder holds, in any order. {@code at} is its own path inside the root. */
        List<Child> children(EntryPath at) throws StorageException;
    }
}
