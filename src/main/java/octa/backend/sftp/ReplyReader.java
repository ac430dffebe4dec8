package octa.backend.sftp;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import octa.storage.model.StorageException;
import octa.storage.retry.Pace;

/** Cuts a session's bytes into replies. SSHD feeds it from one thread at a time. */
final class ReplyReader {
    private static final int MAX_PACKET = 4 << 20;
    private static final int MIN_PACKET = 5;

    private final Consumer<Reply> deliver;
    private final Pace pace;
    private final Queue<byte[]> spare = new ConcurrentLinkedQueue<>();
    private byte[] part = new byte[Integer.BYTES];
    private boolean isLength = true;
    private int filled;
    private long total;
    private volatile long receivedWhenHeard;
    private volatile long heardAt = System.nanoTime();

    ReplyReader(Consumer<Reply> deliver, Duration timeout) {
        this.pace = new Pace(timeout);
        this.deliver = deliver;
    }

    /** When the server last completed a reply, or kept up the {@link Pace}. */
    long heardAt() {
        return heardAt;
    }

    long received() {
        return receivedWhenHeard;
    }

    /** Takes back the memory of a full read. Read-ahead outlives the young generation, and would swell the old one. */
    void recycle(byte[] packet) {
        spare.add(packet);
    }

    void accept(byte[] bytes, int offset, int length) throws StorageException {
        total += length;
        if (pace.arrived(length)) {
            heard();
        }
        for (int at = offset, end = offset + length; at < end; ) {
            int count = Math.min(end - at, part.length - filled);
            System.arraycopy(bytes, at, part, filled, count);
            at += count;
            filled += count;
            if (filled == part.length) {
                if (!isLength) {
                    heard();
                    deliver.accept(new Reply(part));
                }
                part = isLength ? packet(ByteBuffer.wrap(part).getInt()) : new byte[Integer.BYTES];
                isLength = !isLength;
                filled = 0;
            }
        }
    }

    private void heard() {
        pace.restart();
        receivedWhenHeard = total;
        heardAt = System.nanoTime();
    }

    private byte[] packet(int length) throws StorageException {
        if (length < MIN_PACKET || length > MAX_PACKET) {
            throw Reply.malformed();
        }
        // Only a file's last read has another length, and it is shorter.
        byte[] used = spare.peek();
        if (used == null || length < used.length) {
            return new byte[length];
        }
        spare.remove();
        return used.length == length ? used : new byte[length];
    }
}
