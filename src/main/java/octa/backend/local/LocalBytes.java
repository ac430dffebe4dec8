package octa.backend.local;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import octa.storage.io.BulkStream;
import octa.storage.io.LocalFailures;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;

/** Reads the file at {@code path}, or with {@code isRoot} any listed file under it. */
record LocalBytes(Path path, boolean isRoot) implements Content.Bytes {
    private static final Set<StandardOpenOption> READ = Set.of(StandardOpenOption.READ);

    @Override
    public InputStream open(Entry entry, long offset, long length) throws StorageException {
        // Opening a pipe would wait for a writer for ever.
        if (status(pathOf(entry)).kind() != FileStatus.Kind.FILE) {
            throw StorageException.changed();
        }
        try {
            var range = new Range(FileChannel.open(pathOf(entry), READ), offset, length);
            if (entry.size() == 0) {
                range.requireEmpty();
            }
            return range;
        } catch (IOException e) {
            throw LocalFailures.of(e);
        }
    }

    @Override
    public void verifyUnchanged(Entry entry) throws StorageException {
        if (!status(pathOf(entry)).isAsListed(entry)) {
            throw StorageException.changed();
        }
    }

    @Override
    public Optional<Path> localPath(Entry entry) {
        return Optional.of(pathOf(entry));
    }

    private Path pathOf(Entry entry) {
        return isRoot ? LocalNames.resolve(path, entry.path()) : path;
    }

    static FileStatus status(Path path) throws StorageException {
        try {
            return FileStatus.of(path);
        } catch (IOException e) {
            throw LocalFailures.of(e);
        }
    }

    private static final class Range extends BulkStream {
        private final FileChannel channel;
        private final long end;
        private long position;

        Range(FileChannel channel, long offset, long length) {
            this.channel = channel;
            this.position = offset;
            this.end = offset + length;
        }

        /** Some file systems list a size of 0 for files that are made as they are read. */
        void requireEmpty() throws IOException {
            try (channel) {
                if (channel.read(ByteBuffer.allocate(1)) > 0) {
                    throw new StorageException(StorageException.Code.CHANGED, "listed as empty, but it is not");
                }
            }
        }

        @Override
        public int read(byte[] into, int offset, int length) throws StorageException {
            if (position == end) {
                return length == 0 ? 0 : -1;
            }
            int count;
            try {
                count = AlignedReads.read(channel, position, into, offset, (int) Math.min(length, end - position));
            } catch (IOException e) {
                throw LocalFailures.of(e);
            }
            if (count < 0) {
                throw StorageException.changed();
            }
            position += count;
            return count;
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
