package octa.content;

import java.util.List;
import octa.storage.model.Checksum;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** What reading one copy showed. */
public sealed interface Reading {
    /**
     * The copy was read.
     *
     * @param group of the copies read together, those with the same group hold the same bytes, and no others do
     * @param checksums those that were asked for
     */
    record Done(int group, long size, List<Checksum> checksums) implements Reading {
        /** The first checksum in hex, if any was computed. */
        public @Nullable String hash() {
            return checksums.isEmpty() ? null : checksums.getFirst().hex();
        }
    }

    record Failed(StorageException cause) implements Reading {}
}
