package octa.backend.sftp;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import octa.storage.io.BulkStream;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.sshd.sftp.common.SftpConstants;
import org.jspecify.annotations.Nullable;

/**
 * A range of a file, requested ahead of the reader. Each batch of reads is followed by a {@code stat}, and is handed out
 * only if the size and time are still as listed. That costs no extra round trip: a small file takes two in all.
 */
final class SftpStream extends BulkStream {
    private static final int FIRST_WINDOW = 1 << 20;
    private static final int MAX_WINDOW = 16 << 20;
    private static final int BATCH = 1 << 20;

    /** How often a file may lose its connection without getting a byte, while other files do get theirs. */
    private static final int MAX_CUTS = 256;

    /** The read-ahead of all streams together. Beyond it each may still have one block, so none waits for another. */
    private static final Semaphore BUDGET = new Semaphore(32 << 20);

    private record Block(int length, int charged, Future<Reply> data, Future<Reply> stat) {}

    private final SftpFile file;
    private final Entry entry;
    private final long start;
    private final long end;
    private final Deque<Block> blocks = new ArrayDeque<>();

    private SftpChannel channel;
    private Handles.Handle handle;
    private long asked;
    private long received;
    private int lastShortRead;
    private int cuts;
    private ByteBuffer current = ByteBuffer.allocate(0);
    private @Nullable Reply holder;
    private boolean ended;
    private boolean closed;

    /** It does not wait for the server, so the copies of a file are opened in the same round trip. */
    SftpStream(SftpFile file, SftpChannel channel, Entry entry, long offset, long length) {
        this.file = file;
        this.entry = entry;
        this.start = offset;
        this.end = length == Content.TO_END ? Long.MAX_VALUE : offset + length;
        this.received = offset;
        attach(channel);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws StorageException {
        if (length == 0) {
            return 0;
        }
        while (!current.hasRemaining() && !ended) {
            recycle();
            try {
                takeBlock();
                cuts = 0;
            } catch (StorageException e) {
                // Many files share a connection, so its loss does not count against this one.
                if (!file.pool().resumesAfter(channel, e) || ++cuts > MAX_CUTS) {
                    throw e;
                }
                SftpChannel next = file.pool().get();
                detach();
                attach(next);
            }
        }
        int count = Math.min(length, current.remaining());
        current.get(into, offset, count);
        return count == 0 ? -1 : count;
    }

    private void takeBlock() throws StorageException {
        Block block = blocks.element();
        SftpFile.requireAsListed(entry, channel.await(block.stat()).attributes());
        Reply reply = channel.await(block.data());
        ByteBuffer data = reply.isEnd() ? ByteBuffer.allocate(0) : reply.data();
        int count = data.remaining();
        if (entry.hasSize() && received + count > entry.size()) {
            // Some file systems list a size of 0 for files that are made as they are read.
            throw new StorageException(
                    Code.CHANGED, entry.size() == 0 ? "listed as empty, but it is not" : "longer than it was listed");
        }
        if (count > block.length()) {
            throw Reply.malformed();
        }
        if (count == 0 && received != end && end != Long.MAX_VALUE) {
            throw new StorageException(Code.CHANGED, "shorter than it was listed");
        }
        current = data;
        holder = reply;
        received += count;
        ended = received == end || count == 0;
        BUDGET.release(blocks.remove().charged());
        // A short read shows the server's limit only if it was not the end of the file.
        if (lastShortRead > 0 && count > 0) {
            channel.sawShortRead(lastShortRead);
        }
        lastShortRead = count < block.length() ? count : 0;
        if (!ended) {
            if (lastShortRead > 0) {
                forgetBlocks();
            }
            askAhead();
        }
    }

    /** The window grows with what has been used, so that a reader who stops early has wasted little. */
    private void askAhead() {
        long window = Math.clamp(4 * (received - start), FIRST_WINDOW, MAX_WINDOW);
        // Bytes count only once their stat has arrived, so a link that keeps breaking gets one after every read.
        int batch = channel.isFragile() ? 1 : BATCH;
        boolean more = true;
        while (more && (blocks.isEmpty() || (asked < end && asked - received + BATCH / 2 <= window))) {
            more = askBatch(asked + batch);
        }
    }

    /** Returns false if the budget ran out. */
    private boolean askBatch(long until) {
        List<Function<Future<Reply>, Block>> batch = new ArrayList<>();
        boolean free = blocks.isEmpty();
        do {
            // The last read asks for one byte more than was listed, to see that the file ends there.
            int most = channel.readLength();
            int length = (int) Math.min(most, end - asked);
            if (asked + length == entry.size() && length == most) {
                length--;
            }
            if (!free && !BUDGET.tryAcquire(length)) {
                break;
            }
            batch.add(askBlock(length, free ? 0 : length));
            free = false;
        } while (asked < Math.min(until, end));
        if (!batch.isEmpty()) {
            SftpChannel on = channel;
            Future<Reply> stat = handle.request(_ -> stat(on));
            batch.forEach(block -> blocks.add(block.apply(stat)));
        }
        return asked >= until;
    }

    private Function<Future<Reply>, Block> askBlock(int length, int charged) {
        SftpChannel on = channel;
        long offset = asked;
        asked += length;
        int extra = asked == entry.size() ? 1 : 0;
        Future<Reply> data = handle.request(id -> on.read(id, offset, length + extra));
        return stat -> new Block(length, charged, data, stat);
    }

    /** By path, since the handle would not show a file that was replaced or removed. */
    private CompletableFuture<Reply> stat(SftpChannel on) {
        return on.send(SftpConstants.SSH_FXP_STAT, file.path());
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            ended = true;
            current.position(current.limit());
            recycle();
            detach();
        }
    }

    private void attach(SftpChannel next) {
        channel = next;
        handle = next.file(file.path());
        next.streams().incrementAndGet();
        asked = received;
        askAhead();
    }

    private void detach() {
        channel.streams().decrementAndGet();
        handle.close();
        forgetBlocks();
    }

    private void recycle() {
        if (holder != null) {
            channel.recycle(holder);
            holder = null;
        }
    }

    private void forgetBlocks() {
        int charged = blocks.stream().mapToInt(Block::charged).sum();
        if (charged > 0) {
            // What was asked for still arrives, and counts until it has.
            var _ = stat(channel).whenComplete((_, _) -> BUDGET.release(charged));
        }
        blocks.clear();
        asked = received;
    }
}
