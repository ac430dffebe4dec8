package octa.manifest;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import octa.storage.listing.LinkMode;
import octa.storage.model.Checksum;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;

/** An open file that stands for a folder. It stays open until the comparison ends. */
public interface Manifest extends Closeable {
    /** Takes what a manifest holds, in any order. Sorting, filters and limits are applied behind it. */
    interface Sink {
        /**
         * A file, which may lack a size and a time. Its content is a {@link Content.Digest}, or a {@link Content.Bytes}
         * that many threads can use. Entries may be kept on disk, so all of them must share a few {@code Bytes}, which
         * find a file by its {@link Entry#version}. Two unequal entries for one path make that path an error.
         */
        void file(Entry entry);

        /** A symbolic link. The comparison's link mode decides whether it is compared, left out or an error. */
        void link(EntryPath path, String target, long modifiedNanos);

        /** Nothing is known at or under this path. */
        void gap(EntryPath path, StorageException cause);
    }

    /**
     * Passes on everything, once. A manifest that is cut short or damaged must throw.
     *
     * @param wanted the algorithms to use for digests that are computed while reading; never empty for an archive
     */
    void read(Set<Checksum.Algorithm> wanted, Sink sink) throws IOException;

    /**
     * True if it holds the files' bytes. An archive is read after the other manifests, so that it can be hashed with their
     * algorithms.
     */
    default boolean isArchive() {
        return false;
    }

    /** True if one top folder that holds everything may be the described folder itself, and so be dropped from the paths. */
    default boolean mayHaveTopFolder() {
        return isArchive();
    }

    /** The patterns that it was made with. They apply to every side. */
    default List<String> include() {
        return List.of();
    }

    default List<String> exclude() {
        return List.of();
    }

    /** The link mode that it was made with. It applies to every side, unless the request chooses another than the default. */
    default LinkMode links() {
        return LinkMode.FOLLOW;
    }

    /** The path that it had inside the folder that it describes, if it was there. That path is left out of every side. */
    default Optional<EntryPath> ownPath() {
        return Optional.empty();
    }

    @Override
    default void close() throws IOException {}
}
