package octa.compare.model;

import octa.storage.listing.Listing;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** What one folder has at one path. */
public sealed interface Copy {
    Copy ABSENT = new Absent();

    record Absent() implements Copy {}

    /** The path lies at or under something that could not be listed. */
    record Unknown(Listing.Gap gap) implements Copy {}

    /** The folder listed a file there. */
    sealed interface Listed extends Copy {
        Entry entry();

        /** In bytes, or {@link Entry#UNKNOWN_SIZE}. */
        default long size() {
            return entry().size();
        }
    }

    /** Not read yet. In a row: a link, or a file whose size already differs from every other copy's. */
    record Unread(Entry entry) implements Listed {}

    /** Copies in a row hold the same bytes if they have the same {@code group} and their sizes do not differ. */
    record Checked(
            Entry entry, long size, int group, @Nullable String hash) implements Listed {}

    record Unreadable(Entry entry, StorageException cause) implements Listed {}
}
