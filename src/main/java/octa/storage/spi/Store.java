package octa.storage.spi;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import octa.run.Scope;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** One location on one back end. Each method makes a single attempt, and may be called from many threads. */
public sealed interface Store {
    /** What the location really is, however it was spelled and whichever connection reached it. */
    CanonicalLocation place() throws StorageException;

    /** The server that answers, as a URL with no login; {@link Scope#LOCAL} for this machine's disks. */
    default String endpoint() {
        return Scope.LOCAL;
    }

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

        /** Whether {@link #listAfter} can ask the service to skip keys. The caller checks that it does. */
        default boolean canStartAfter() {
            return false;
        }

        /**
         * Asked before a long listing is split, and may take a request. Keys that are skipped cannot be checked, so
         * skipping is not safe where the service may have an order of its own.
         */
        default boolean suitsSplitting(boolean skipsKeys) {
            return true;
        }

        /**
         * As {@link #list}, for the keys after {@code after}, which need not exist. The key itself may be included.
         * Every page of one chain of tokens has the same {@code after}.
         */
        default Page listAfter(EntryPath after, @Nullable String token, boolean recursive) throws StorageException {
            return list(token, recursive);
        }

        /** The file with exactly this path, if there is one. A store that can ask for one key should override this. */
        default Optional<Entry> find(EntryPath path) throws StorageException {
            String token = null;
            do {
                Page page = list(token, true);
                Optional<Entry> found = page.files().stream()
                        .filter(file -> file.path().equals(path))
                        .findFirst();
                if (found.isPresent()) {
                    return found;
                }
                token = page.next();
            } while (token != null);
            return Optional.empty();
        }

        /** A store that need list only the keys inside {@code folder}. Its paths still start at the location. */
        default Flat under(EntryPath folder) {
            return this;
        }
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

        /**
         * Gives what the folder holds in any order, and one at a time, so that a huge folder need not fit in memory.
         *
         * @param at the folder's own path inside the root
         * @param followLinks if false, each link is given as a {@link Child.LinkText} and its target is not looked at
         * @param wanted the paths that the caller has a use for; the others may be left out
         */
        void list(EntryPath at, boolean followLinks, Predicate<EntryPath> wanted, Consumer<Child> each)
                throws StorageException;
    }
}
