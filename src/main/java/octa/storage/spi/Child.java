package octa.storage.spi;

import octa.storage.model.CanonicalLocation;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;

/** One member of a listed folder. */
public sealed interface Child {
    EntryPath path();

    record File(Entry entry) implements Child {
        @Override
        public EntryPath path() {
            return entry.path();
        }
    }

    record Subfolder(EntryPath path, Store.Directory directory) implements Child {}

    /** A symbolic link that ends at {@code place}. {@code target} is what lies there, under the link's own path. */
    record Link(CanonicalLocation place, Child target) implements Child {
        @Override
        public EntryPath path() {
            return target.path();
        }
    }

    /** A symbolic link that was not followed. {@code target} is the link's own text. */
    record LinkText(EntryPath path, String target) implements Child {}

    /** A link to nothing. {@code target} is the link's own text. */
    record DanglingLink(EntryPath path, String target) implements Child {}

    /** A link that leads only to links, for ever. */
    record LinkLoop(EntryPath path) implements Child {}

    /** A FIFO, socket or device, which is never opened. */
    record Special(EntryPath path) implements Child {}

    /** A name of which nothing more could be learned. */
    record Failed(EntryPath path, StorageException cause) implements Child {}
}
