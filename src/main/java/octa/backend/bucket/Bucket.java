package octa.backend.bucket;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import octa.backend.http.Download;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** One bucket on one server. Keys include any prefix. Each method is a single attempt, and may be called from many threads. */
public interface Bucket {
    /** What a path in the bucket really is, however the server was named. It takes no request. */
    CanonicalLocation place(String path);

    /** As {@link octa.storage.spi.Store#endpoint}. */
    String endpoint();

    /** Whether keys are promised in the order of their UTF-8 bytes. */
    boolean listsInOrder();

    /** Whether {@link #list} passes {@code after} on to the server. */
    default boolean canStartAfter() {
        return false;
    }

    /** As {@link octa.storage.spi.Store.Flat#suitsSplitting}. */
    default boolean suitsSplitting(boolean skipsKeys) {
        return true;
    }

    /**
     * One page. Unless {@code recursive}, keys with a slash after the prefix are rolled up into its folders.
     *
     * @param after keys before this one may be skipped
     */
    Listing list(String prefix, @Nullable String after, @Nullable String token, boolean recursive)
            throws StorageException;

    Blob describe(String key) throws StorageException;

    /**
     * Asks for the stored bytes of one version. An error status is thrown.
     *
     * @param range the value of a {@code Range} header, or null for all
     */
    Download get(String key, @Nullable String version, @Nullable String range) throws StorageException;

    /** Every stored checksum, including any that a listing leaves out. */
    default List<Checksum> checksums(String key, Entry entry) throws StorageException {
        return entry.checksums();
    }

    /** As {@link octa.storage.spi.Store#checksumCaveat}. */
    default Optional<String> checksumCaveat() {
        return Optional.empty();
    }

    record Blob(
            String key,
            long size,
            @Nullable Instant modified,
            @Nullable String version,
            List<Checksum> checksums,
            boolean archived) {}

    /**
     * One page.
     *
     * @param folders whole keys, each with its last slash
     * @param next null or empty at the end
     */
    record Listing(
            List<Blob> blobs,
            List<String> folders,
            @Nullable String next) {}
}
