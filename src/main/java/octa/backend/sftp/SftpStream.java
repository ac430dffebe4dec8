package octa.backend.sftp;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.sshd.sftp.common.SftpConstants;
import org.jspecify.annotations.Nullable;

/**
 * A range of a file, asked for ahead of the reader. Each batch of reads is followed by a look at the file's size and time,
 * and is handed out only if they are as listed. That pins the read at no cost in round trips: a small file takes two.
 */
final class SftpStream extends InputStream {
    private static final int FIRST_WINDOW = 1 << 20;
    private static final int MAX_WINDOW = 16 << 20;
    private static final int BATCH = 1 << 20;

    /** The read-ahead of all streams together. Beyond it each may still have one block, so none waits for another. */
    private static final Semaphore BUDGET = new Semaphore(32 << 20);

    private record Block(int length, int charged, Future<Reply> data, Future<Reply> stat) {}

    private final SftpChannel channel;
    private final String path;
    private final Entry entry;
    private final long start;
    private final long end;
    private final Deque<Block> blocks = new ArrayDeque<>();

    /** Until this is done, the fields below belong to the thread that receives the handle. */
    private final CompletableFuture<Reply> opened;

    private @Nullable String handle;
    private long asked;
    private long received;
    private ByteBuffer current = ByteBuffer.allocate(0);
    private @Nullable Reply holder;
    private boolean ended;
    private boolean closed;

    SftpStream(SftpChannel channel, String path, Entry entry, long offset, long length) {
        this.channel = channel;
        this.path = path;
        this.entry = entry;
        this.start = offset;
        this.end = length == Content.TO_END ? Long.MAX_VALUE : offset + length;
        this.asked = offset;
        this.received = offset;
        channel.streams().incrementAndGet();
        // Not waiting here lets the copies of a file be opened in the same round trip.
        this.opened = channel.openForReading(path).thenApply(this::begin);
    }

    private Reply begin(Reply reply) {
        try {
            handle = reply.handle();
        } catch (StorageException e) {
            throw new CompletionException(e);
        }
        askAhead();
        return reply;
    }

    @Override
    public int read() throws StorageException {
        return fill() ? Byte.toUnsignedInt(current.get()) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws StorageException {
        if (length == 0) {
            return 0;
        }
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, current.remaining());
        current.get(into, offset, count);
        return count;
    }

    private boolean fill() throws StorageException {
        while (!current.hasRemaining() && !ended) {
            channel.await(opened);
            recycle();
            Block block = blocks.element();
            requireAsListed(channel.await(block.stat()).attributes());
            Reply data = channel.await(block.data());
            if (block.length() > 0 && !data.isEnd()) {
                current = data.data();
                holder = data;
            }
            accept(block, current.remaining());
        }
        return current.hasRemaining();
    }

    /** SFTP has no versions, so a size and a time in whole seconds must show a change. */
    private void requireAsListed(Reply.Attributes now) throws StorageException {
        if ((entry.hasSize() && now.size() != entry.size())
                || (entry.modifiedNanos() != Entry.UNKNOWN_TIME && now.modifiedNanos() != entry.modifiedNanos())) {
            throw StorageException.changed();
        }
    }

    private void accept(Block block, int count) throws StorageException {
        if (count > block.length()) {
            throw Reply.malformed();
        }
        received += count;
        ended = received == end || (count == 0 && end == Long.MAX_VALUE);
        if (count == 0 && !ended) {
            throw new StorageException(Code.UNREACHABLE, "the file ended before its listed size");
        }
        BUDGET.release(blocks.remove().charged());
        if (ended) {
            return;
        }
        if (count < block.length()) {
            if (entry.hasSize()) {
                channel.sawShortRead(count);
            }
            forgetBlocks();
            asked = received;
        }
        askAhead();
    }

    /** The window grows with what has been used, so that a reader who stops early has wasted little. */
    private void askAhead() {
        if (start == end) {
            Future<Reply> stat = stat();
            blocks.add(new Block(0, 0, stat, stat));
            return;
        }
        long window = Math.clamp(4 * (received - start), FIRST_WINDOW, MAX_WINDOW);
        boolean more = true;
        while (more && asked < end && (blocks.isEmpty() || asked - received + BATCH / 2 <= window)) {
            more = askBatch(Math.min(end, asked + BATCH));
        }
    }

    /** Returns false if the budget ran out. */
    private boolean askBatch(long until) {
        var stat = new CompletableFuture<Reply>();
        long from = asked;
        while (asked < until) {
            int length = (int) Math.min(channel.readLength(), end - asked);
            boolean free = blocks.isEmpty();
            if (!free && !BUDGET.tryAcquire(length)) {
                break;
            }
            blocks.add(new Block(
                    length, free ? 0 : length, channel.read(Objects.requireNonNull(handle), asked, length), stat));
            asked += length;
        }
        if (asked > from) {
            var _ = stat().whenComplete((reply, failure) -> {
                var _ = failure == null ? stat.complete(reply) : stat.completeExceptionally(failure);
            });
        }
        return asked >= until;
    }

    /** By path, since the handle would not show a file that was replaced or removed. */
    private CompletableFuture<Reply> stat() {
        return channel.send(SftpConstants.SSH_FXP_STAT, path);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            current.position(current.limit());
            recycle();
            channel.streams().decrementAndGet();
            var _ = opened.thenRun(this::release);
        }
    }

    private void recycle() {
        if (holder != null) {
            channel.recycle(holder);
            holder = null;
        }
    }

    private void release() {
        channel.release(Objects.requireNonNull(handle));
        forgetBlocks();
    }

    private void forgetBlocks() {
        int charged = blocks.stream().mapToInt(Block::charged).sum();
        if (charged > 0) {
            // What was asked for still arrives, and counts until it has.
            var _ = stat().whenComplete((_, _) -> BUDGET.release(charged));
        }
        blocks.clear();
    }
}
