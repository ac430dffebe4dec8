package octa.format;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import octa.storage.io.RangeFile;
import octa.storage.model.StorageException;

/** A remote file as a reader sees it, which counts what the reader asks for. */
public final class MemoryFile implements RangeFile {
    private final String name;
    private final byte[] head;
    private final byte[] tail;
    private final long size;
    private long failAfter = Long.MAX_VALUE;
    private StorageException failure;
    private Path localPath;
    private int requests;
    private int openStreams;
    private long bytesRead;

    public MemoryFile(String name, byte[] bytes) {
        this(name, bytes, 0, new byte[0]);
    }

    /** A file with a run of zeros in its middle, which takes no memory. */
    public MemoryFile(String name, byte[] head, long zeros, byte[] tail) {
        this.name = name;
        this.head = head;
        this.tail = tail;
        this.size = head.length + zeros + tail.length;
    }

    /** Delivers this many bytes in all, and then fails. */
    public MemoryFile failingAfter(long bytes, StorageException failure) {
        this.failAfter = bytes;
        this.failure = failure;
        return this;
    }

    /** Makes it a local file, for a reader that opens it by its path. */
    public MemoryFile storedAt(Path path) {
        this.localPath = path;
        return this;
    }

    /** Ranged reads and opened streams. */
    public int requests() {
        return requests;
    }

    public long bytesRead() {
        return bytesRead;
    }

    public int openStreams() {
        return openStreams;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public byte[] read(long offset, int length) throws StorageException {
        requireInside(offset, length);
        requests++;
        byte[] bytes = new byte[length];
        copy(offset, bytes, 0, length);
        return bytes;
    }

    @Override
    public InputStream stream(long offset) {
        requireInside(offset, 0);
        requests++;
        openStreams++;
        return new InputStream() {
            private long position = offset;
            private boolean closed;

            @Override
            public int read() throws StorageException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int start, int length) throws StorageException {
                if (position == size && length > 0) {
                    return -1;
                }
                int count = (int) Math.min(Math.min(length, size - position), Math.max(1, failAfter - bytesRead));
                copy(position, into, start, count);
                position += count;
                return count;
            }

            @Override
            public void close() {
                openStreams -= closed ? 0 : 1;
                closed = true;
            }
        };
    }

    @Override
    public Optional<Path> localPath() {
        return Optional.ofNullable(localPath);
    }

    /** An error, so that a reader cannot take it for damage in the file. */
    private void requireInside(long offset, int length) {
        if (offset < 0 || length < 0 || offset > size - length) {
            throw new AssertionError("asked for " + length + " bytes at " + offset + " of a file of " + size);
        }
    }

    private void copy(long offset, byte[] into, int start, int length) throws StorageException {
        if (bytesRead + length > failAfter) {
            throw failure;
        }
        bytesRead += length;
        Arrays.fill(into, start, start + length, (byte) 0);
        overlay(head, -offset, into, start, length);
        overlay(tail, size - tail.length - offset, into, start, length);
    }

    private static void overlay(byte[] part, long at, byte[] into, int start, int length) {
        long from = Math.max(0, at);
        long to = Math.min(length, at + part.length);
        if (from < to) {
            System.arraycopy(part, (int) (from - at), into, start + (int) from, (int) (to - from));
        }
    }
}
