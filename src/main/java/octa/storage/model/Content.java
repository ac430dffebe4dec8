package octa.storage.model;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import octa.storage.Folder;

/** What is behind a listed file: bytes that can be read, or a digest that is already known. */
public sealed interface Content {
    /** As a length: up to the end of a file whose size is unknown. */
    long TO_END = -1;

    /** A back end's handle. One instance may serve all of a listing's entries. Callers go through {@link Folder}. */
    non-sealed interface Bytes extends Content {
        /**
         * Makes one attempt to read a range of the listed version. It never waits for another stream to be closed, since
         * copies are read in lockstep. Closing the stream early does not download the rest. The stream fails with
         * {@link StorageException} alone. A length of 0 comes only with an empty file, and must still show that it is there.
         */
        InputStream open(Entry entry, long offset, long length) throws StorageException;

        /** False if a range costs all the bytes before it, so that the file is best read in one piece. */
        default boolean seeks(Entry entry) throws StorageException {
            return true;
        }

        /** Fails if the file is no longer as listed. A store whose reads are pinned to a version has nothing to do. */
        default void verifyUnchanged(Entry entry) throws StorageException {}

        /** Every whole-object checksum on record, including any that takes a request of its own. */
        default List<Checksum> checksums(Entry entry) throws StorageException {
            return entry.checksums();
        }

        /** False if the version could stay as it is when the bytes change, so that a later run cannot rely on it. */
        default boolean versionShowsChanges(Entry entry) {
            return entry.version() != null;
        }

        /** True if the listing says that the file must be restored before it can be read. It takes no request. */
        default boolean isArchived(Entry entry) {
            return false;
        }

        /** The file on this machine, for a library that reads nothing else. */
        default Optional<Path> localPath(Entry entry) {
            return Optional.empty();
        }
    }

    /** A stream that can see the file that it reads, at less cost than {@link Bytes#verifyUnchanged}. */
    interface Watched {
        /** Call it after the last read. False if it cannot tell, or the file is not as listed. */
        boolean isAsListed();
    }

    /** A symbolic link that was not followed. {@code target} is its own text. */
    record Link(String target) implements Content {}

    /** A file that is known only by its digests, as in a snapshot or a checksum list. There is at least one. */
    record Digest(List<Checksum> values) implements Content {
        public static Digest of(Checksum.Algorithm algorithm, String hex) {
            return new Digest(List.of(new Checksum(algorithm, hex)));
        }

        /** A digest of 64 hex digits whose list does not name its algorithm. The first match decides which it is. */
        public static Digest sha256OrBlake3(String hex) {
            return new Digest(List.of(
                    new Checksum(Checksum.Algorithm.SHA256, hex), new Checksum(Checksum.Algorithm.BLAKE3, hex)));
        }

        public boolean isUndecided() {
            return values.size() == 2
                    && values.getFirst().hex().equals(values.getLast().hex());
        }
    }
}
