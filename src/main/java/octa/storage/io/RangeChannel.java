package octa.storage.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.jspecify.annotations.Nullable;

/**
 * A read-only channel over a file, for libraries that seek. The end of the file, where a zip keeps its directory, is
 * fetched once. The rest is streamed, so reading forwards costs one request. Not safe for several threads.
 */
public final class RangeChannel implements SeekableByteChannel {
    private static final int TAIL = 256 << 10;
    private static final int BLOCK = 64 << 10;

    private final RangeFile file;
    private final long size;
    private final long tailStart;
    private byte[] tail = new byte[0];
    private byte[] block = new byte[0];
    private long blockStart;
    /** Stands at the end of the block. */
    private @Nullable InputStream stream;

    private long position;
    private boolean open = true;

    public RangeChannel(RangeFile file) throws IOException {
        this.file = file;
        size = file.size();
        tailStart = Math.max(0, size - TAIL);
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (position >= size) {
            return -1;
        }
        if (position >= tailStart) {
            if (tail.length == 0) {
                tail = file.read(tailStart, (int) (size - tailStart));
            }
            return copy(tail, tailStart, into);
        }
        if (position < blockStart || position >= blockStart + block.length) {
            fetchBlock(position - position % BLOCK);
        }
        return copy(block, blockStart, into);
    }

    private void fetchBlock(long start) throws IOException {
        InputStream in = stream;
        if (in == null || start != blockStart + block.length) {
            closeStream();
            in = file.stream(start);
        }
        stream = in;
        blockStart = start;
        var bytes = new byte[(int) Math.min(BLOCK, tailStart - start)];
        block = new byte[0];
        try {
            if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
                throw new EOFException(file.name() + " is shorter than it was");
            }
        } catch (IOException e) {
            closeStream();
            throw e;
        }
        block = bytes;
    }

    private int copy(byte[] bytes, long start, ByteBuffer into) {
        int from = (int) (position - start);
        int count = Math.min(into.remaining(), bytes.length - from);
        into.put(bytes, from, count);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long next) throws IOException {
        if (next < 0) {
            throw new EOFException("a position before the start of " + file.name());
        }
        position = next;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        closeStream();
    }

    private void closeStream() throws IOException {
        InputStream in = stream;
        stream = null;
        if (in != null) {
            in.close();
        }
    }
}
