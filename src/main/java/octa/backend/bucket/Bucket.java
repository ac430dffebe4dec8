package octa.backend.bucket;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import octa.backend.http.Download;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** One bucket on one server, by whole keys. Each method is a single attempt, and may be called from many threads. */
public interface Bucket {
    /** The service, server and bucket in one spelling. It takes no request. */
    String identity();

    /** Whether keys are promised in the order of their UTF-8 bytes. */
    boolean listsInOrder();

    /** One page. Unless {@code recursive}, keys with a slash after the prefix are rolled up into its folders. */
    Listing list(String prefix, @Nullable String token, boolean recursive) throws StorageException;

    Blob describe(String key) throws StorageException;

    /**
     * Asks for the stored bytes of one version. A refusal is thrown, so what is returned has a body.
     *
     * @param range the value of a {@code Range} header, or null for all
     */
    Download get(String key, @Nullable String version, @Nullable String range) throws StorageException;

    /** Every whole-object checksum, where a listing does not give them all. */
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
            List<Checksum> checksums) {}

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
