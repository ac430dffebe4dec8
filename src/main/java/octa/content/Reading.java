package octa.content;

import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** What reading one copy showed. */
public sealed interface Reading {
    /** Of the copies read together, those with the same {@code group} hold the same bytes, and no others do. */
    record Done(int group, long size, @Nullable String hash) implements Reading {}

    record Failed(StorageException cause) implements Reading {}
}
