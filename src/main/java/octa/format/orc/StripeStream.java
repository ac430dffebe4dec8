package octa.format.orc;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import octa.format.support.ReadAhead;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import org.apache.hadoop.hive.common.io.DiskRangeList;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.PositionProvider;
import org.jspecify.annotations.Nullable;

/** One stream of a stripe, a chunk at a time. It fails at its end, where some of the library's decoders would read -1 as data. */
final class StripeStream extends InStream {
    private static final int PLAIN_STEP = 16 << 10;

    private final ReadAhead file;
    private final @Nullable Chunks chunks;
    private long unread;
    private byte[] chunk = new byte[0];
    private int at;
    private int end;

    /** {@code chunks} is null for a file that is not compressed. */
    StripeStream(ReadAhead file, long length, @Nullable Chunks chunks) {
        super("stream", 0, length);
        this.file = file;
        this.unread = length;
        this.chunks = chunks;
    }

    @Override
    public int available() throws IOException {
        while (at == end && unread > 0) {
            Slice next = chunks == null ? take(Math.min(unread, PLAIN_STEP)) : nextChunk(chunks);
            ByteBuffer buffer = next.buffer();
            chunk = buffer.array();
            at = buffer.arrayOffset();
            end = at + next.length();
        }
        return end - at;
    }

    private Slice nextChunk(Chunks codec) throws IOException {
        int header = Chunks.header(take(Chunks.HEADER_BYTES));
        return codec.plain(header, take(header >> 1));
    }

    private Slice take(long count) throws IOException {
        if (count > unread) {
            throw Refusals.corrupt("a chunk of its rows is longer than its stream");
        }
        unread -= count;
        return file.take(count);
    }

    @Override
    public int read() throws IOException {
        if (at == end && available() == 0) {
            throw new EOFException();
        }
        return chunk[at++] & 0xFF;
    }

    @Override
    public int read(byte[] into, int from, int most) throws IOException {
        if (most > 0 && available() == 0) {
            throw new EOFException();
        }
        int count = Math.min(most, end - at);
        System.arraycopy(chunk, at, into, from, count);
        at += count;
        return count;
    }

    /** Appends bytes to an array, which grows only as they really come. Returns that array. */
    byte[] append(byte[] into, int from, int count) throws IOException {
        byte[] target = into;
        for (int next = from; next < from + count; ) {
            if (next == target.length) {
                target = Arrays.copyOf(target, Math.max(next + Math.min(count, PLAIN_STEP), next + next / 2));
            }
            next += read(target, next, Math.min(from + count, target.length) - next);
        }
        return target;
    }

    @Override
    public void close() {}

    @Override
    public void seek(PositionProvider index) {
        throw onlyForwards();
    }

    @Override
    protected void setCurrent(DiskRangeList range, boolean isJump) {
        throw onlyForwards();
    }

    @Override
    public void changeIv(Consumer<byte[]> modifier) {
        throw onlyForwards();
    }

    private static UnsupportedOperationException onlyForwards() {
        return new UnsupportedOperationException("a stream is only read from its start to its end");
    }
}
