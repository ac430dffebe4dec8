package octa.backend.local;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import octa.storage.io.BulkStream;
import octa.storage.io.LocalFailures;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Reads any file that was listed under a root, or with {@code isRootItself} the root as a file. */
record LocalBytes(LocalRoot root, boolean isRootItself) implements Content.Bytes {
    @Override
    public InputStream open(Entry entry, long offset, long length) throws StorageException {
        var range = new Range(entry, offset, length);
        if (entry.size() == 0) {
            range.requireEmpty();
        }
        return range;
    }

    @Override
    public void verifyUnchanged(Entry entry) throws StorageException {
        if (!root.status(pathOf(entry)).isAsListed(entry)) {
            throw StorageException.changed();
        }
    }

    @Override
    public Optional<Path> localPath(Entry entry) {
        return Optional.of(root.resolve(pathOf(entry)));
    }

    private EntryPath pathOf(Entry entry) {
        return isRootItself ? EntryPath.ROOT : entry.path();
    }

    /** Reads through a Linux descriptor for as long as that works, and otherwise through a channel. */
    private final class Range extends BulkStream implements Content.Watched {
        private final Entry entry;
        private final @Nullable LinuxFiles linux = root.linux();
        private final EntryPath path;
        private final long end;
        private long position;
        private final int descriptor;
        private @Nullable FileChannel channel;
        private boolean closed;

        Range(Entry entry, long offset, long length) throws StorageException {
            this.entry = entry;
            this.path = pathOf(entry);
            this.position = offset;
            this.end = offset + length;
            this.descriptor = linux == null ? -1 : linux.open(root.prefix(), path.toBytes());
            this.channel = descriptor < 0 ? openChannel() : null;
        }

        private FileChannel openChannel() throws StorageException {
            // Opening a pipe would wait for a writer for ever.
            if (root.status(path).kind() != FileStatus.Kind.FILE) {
                throw StorageException.changed();
            }
            try {
                return FileChannel.open(root.resolve(path));
            } catch (IOException e) {
                throw LocalFailures.of(e);
            }
        }

        /** Some file systems list a size of 0 for files that are made as they are read. */
        void requireEmpty() throws StorageException {
            try (var buffer = PageBuffer.borrow()) {
                if (fill(buffer, 1) > 0) {
                    throw new StorageException(StorageException.Code.CHANGED, "listed as empty, but it is not");
                }
            } finally {
                close();
            }
        }

        @Override
        public int read(byte[] into, int offset, int length) throws StorageException {
            if (position == end || length == 0) {
                return length == 0 ? 0 : -1;
            }
            try (var buffer = PageBuffer.borrow()) {
                int count = fill(buffer, (int) Math.min(Math.min(length, PageBuffer.SIZE), end - position));
                if (count <= 0) {
                    throw StorageException.changed();
                }
                buffer.bytes().get(0, into, offset, count);
                position += count;
                return count;
            }
        }

        private int fill(PageBuffer buffer, int length) throws StorageException {
            if (closed) {
                throw new StorageException(StorageException.Code.IO_ERROR, "read after it was closed");
            }
            if (channel == null) {
                int count = linux == null ? -1 : linux.read(descriptor, buffer, length, position);
                if (count >= 0) {
                    return count;
                }
                channel = openChannel();
            }
            try {
                return channel.read(buffer.bytes().limit(length), position);
            } catch (IOException e) {
                throw LocalFailures.of(e);
            }
        }

        /** Replacing or removing the file changes the change time of the one that is open. */
        @Override
        public boolean isAsListed() {
            FileStatus status = closed || channel != null || linux == null ? null : linux.status(descriptor);
            return status != null && status.isAsListed(entry);
        }

        @Override
        public void close() throws StorageException {
            if (!closed && linux != null && descriptor >= 0) {
                linux.close(descriptor);
            }
            closed = true;
            try {
                if (channel != null) {
                    channel.close();
                }
            } catch (IOException e) {
                throw LocalFailures.of(e);
            }
        }
    }
}
