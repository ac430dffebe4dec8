package octa.format.support;

import java.io.IOException;
import octa.format.FormatException;
import octa.run.MemoryPool;
import octa.storage.io.RangeFile;

/**
 * Reads a file with few requests: each fetches more than was asked for, and later ranges are served from it. Long
 * ranges are claimed from the {@link MemoryPool} until {@link #close}, so that many files with long footers wait
 * for each other instead of filling the heap.
 */
public final class FileWindow implements AutoCloseable {
    private static final int REMOTE_WINDOW = 64 << 10;

    /** On a disk a second read costs less than copying bytes that are seldom needed. */
    private static final int LOCAL_WINDOW = 8 << 10;

    private static final int UNCOUNTED_BYTES = 256 << 10;

    private final MemoryPool.Claim memory = new MemoryPool.Claim();
    private final RangeFile file;
    private final long size;
    private final int windowLength;
    private Slice window = Slice.EMPTY;
    private long windowStart;

    public FileWindow(RangeFile file) throws IOException {
        this.file = file;
        this.size = file.size();
        this.windowLength = (int) Math.min(size, file.localPath().isPresent() ? LOCAL_WINDOW : REMOTE_WINDOW);
        if (size == 0) {
            throw new FormatException(FormatException.Code.EMPTY, "empty file");
        }
    }

    public long size() {
        return size;
    }

    /** The first few kilobytes, or all of a shorter file. */
    public Slice head() throws IOException {
        return read(0, windowLength);
    }

    /** The last few kilobytes, or all of a shorter file. */
    public Slice tail() throws IOException {
        return read(size - windowLength, windowLength);
    }

    /** The range must lie inside the file. */
    public Slice read(long offset, int length) throws IOException {
        if (offset < windowStart || offset + length > windowStart + window.length()) {
            int fetched = Math.max(length, (int) Math.min(windowLength, size - offset));
            reserve(fetched);
            window = new Slice(file.read(offset, fetched));
            windowStart = offset;
        }
        return window.part((int) (offset - windowStart), length);
    }

    /** The footer that the file declares to lie just before its last {@code trailer} bytes. */
    public Slice footer(long length, int trailer) throws IOException {
        if (length <= 0 || length > size - trailer) {
            throw Refusals.corrupt(
                    "it declares a footer of " + Long.toUnsignedString(length) + " bytes in a file of " + size);
        }
        return read(size - trailer - length, Limits.bytes(length, "footer"));
    }

    /** Waits until this many more bytes may be held. */
    public void reserve(int length) {
        if (length > UNCOUNTED_BYTES) {
            memory.add(length);
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
