package octa.backend.sftp;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.client.SftpVersionSelector;
import org.apache.sshd.sftp.client.impl.DefaultSftpClient;
import org.apache.sshd.sftp.common.SftpConstants;
import org.jspecify.annotations.Nullable;

/**
 * One SFTP session that any number of threads share. Sending never waits, and requests that are ready together leave in
 * one packet. SSHD's client opens the session; its own calls would each wait for their answer and wake every reader.
 */
public final class SftpChannel {
    private static final String LIMITS = "limits@openssh.com";
    /** What every server must support. */
    private static final int SAFE_READ = 32 << 10;

    private static final int MAX_READ = 256 << 10;
    private static final int MAX_PACKET = 4 << 20;
    private static final int MIN_PACKET = 5;

    /** Bytes asked of the server at one time. OpenSSH keeps moving a longer queue about, and slows to a third. */
    private static final int MAX_ASKED = 6 << 20;

    private record Request(ByteBuffer packet, int bytesAsked) {}

    private final ClientSession session;
    private final Duration timeout;
    private final Subsystem subsystem;
    private final Thread sender;
    private final BlockingQueue<Request> outbox = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MAX_ASKED);
    private final Map<Integer, CompletableFuture<Reply>> unanswered = new ConcurrentHashMap<>();
    private final Queue<byte[]> spare = new ConcurrentLinkedQueue<>();
    private final AtomicInteger ids = new AtomicInteger();
    private final AtomicInteger streams = new AtomicInteger();
    private volatile long heardAt = System.nanoTime();
    private volatile int readLength = SAFE_READ;
    private volatile @Nullable String lost;

    public SftpChannel(ClientSession session, Duration timeout) throws IOException {
        this.session = session;
        this.timeout = timeout;
        SftpModuleProperties.SFTP_CHANNEL_OPEN_TIMEOUT.set(session, timeout);
        this.subsystem = new Subsystem(session);
        this.sender = Thread.ofVirtual().name("octa-sftp-sender").unstarted(this::sendAll);
        subsystem.receiver = new Receiver();
        sender.start();
        subsystem.getClientChannel().addCloseFutureListener(_ -> close("the connection was lost"));
        if (subsystem.getServerExtensions().containsKey(LIMITS)) {
            Reply limits = call(SftpConstants.SSH_FXP_EXTENDED, LIMITS);
            if (!limits.failed() && limits.maxReadLength() > 0) {
                readLength = (int) Math.min(limits.maxReadLength(), MAX_READ);
            }
        }
    }

    boolean isOpen() {
        return lost == null;
    }

    /** How many files are being read. */
    AtomicInteger streams() {
        return streams;
    }

    String hostKey() {
        return KeyUtils.getFingerPrint(session.getServerKey());
    }

    /** The most that one read should ask for. */
    int readLength() {
        return readLength;
    }

    /** A server that cuts reads short is asked for less from then on. */
    void sawShortRead(int length) {
        readLength = Math.min(readLength, Math.max(length, SAFE_READ / 8));
    }

    /** Takes back the memory of a full read. Read-ahead outlives the young generation, and would swell the old one. */
    void recycle(Reply data) {
        if (data.packet().length > readLength) {
            spare.add(data.packet());
        }
    }

    /** Sends a request whose only argument is a path or a handle. */
    CompletableFuture<Reply> send(int type, String argument) {
        return submit(request(type, argument, 0), 0);
    }

    CompletableFuture<Reply> openForReading(String path) {
        return submit(
                request(SftpConstants.SSH_FXP_OPEN, path, 2 * Integer.BYTES)
                        .putInt(SftpConstants.SSH_FXF_READ)
                        .putInt(0),
                0);
    }

    CompletableFuture<Reply> read(String handle, long offset, int length) {
        CompletableFuture<Reply> answer = submit(
                request(SftpConstants.SSH_FXP_READ, handle, Long.BYTES + Integer.BYTES)
                        .putLong(offset)
                        .putInt(length),
                length);
        var _ = answer.thenRun(() -> room.release(length));
        return answer;
    }

    /** Closes a handle. Nothing was written, so the answer does not matter. */
    void release(String handle) {
        var _ = send(SftpConstants.SSH_FXP_CLOSE, handle);
    }

    Reply call(int type, String argument) throws StorageException {
        return await(send(type, argument));
    }

    /** Waits as long as the server keeps talking, since an answer may be queued behind many others. */
    <T> T await(Future<T> answer) throws StorageException {
        long since = System.nanoTime();
        while (true) {
            long now = System.nanoTime();
            long left = timeout.toNanos() - Math.min(now - since, now - heardAt);
            try {
                return Futures.get(answer, Math.max(left, 0));
            } catch (TimeoutException e) {
                if (left <= 0) {
                    throw close("the server stopped answering");
                }
            }
        }
    }

    private ByteBuffer request(int type, String argument, int more) {
        int length = 1 + 2 * Integer.BYTES + argument.length() + more;
        return ByteBuffer.allocate(Integer.BYTES + length)
                .putInt(length)
                .put((byte) type)
                .putInt(ids.incrementAndGet())
                .putInt(argument.length())
                .put(RemotePath.bytes(argument));
    }

    private CompletableFuture<Reply> submit(ByteBuffer request, int bytesAsked) {
        var answer = new CompletableFuture<Reply>();
        unanswered.put(request.getInt(Integer.BYTES + 1), answer);
        String reason = lost;
        if (reason == null) {
            outbox.add(new Request(request, bytesAsked));
        } else {
            answer.completeExceptionally(new StorageException(Code.UNREACHABLE, reason));
        }
        return answer;
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each request fills a buffer that was allocated for it.
    private void sendAll() {
        try {
            var batch = new ByteArrayOutputStream();
            while (isOpen()) {
                for (Request request = outbox.take(); request != null; request = outbox.poll()) {
                    if (!room.tryAcquire(request.bytesAsked())) {
                        flush(batch);
                        room.acquire(request.bytesAsked());
                    }
                    batch.writeBytes(request.packet().array());
                }
                flush(batch);
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            var _ = close("the connection was lost");
        }
    }

    private void flush(ByteArrayOutputStream batch) throws IOException {
        if (batch.size() > 0) {
            subsystem
                    .getClientChannel()
                    .getAsyncIn()
                    .writeBuffer(new ByteArrayBuffer(batch.toByteArray()))
                    .verify();
            batch.reset();
        }
    }

    /** Ends the session, and every request on it with the failure that is returned. */
    private StorageException close(String reason) {
        var failure = new StorageException(Code.UNREACHABLE, reason);
        if (lost == null) {
            lost = reason;
            unanswered.values().forEach(answer -> answer.completeExceptionally(failure));
            sender.interrupt();
            session.close(true);
        }
        return failure;
    }

    /** Cuts the channel's bytes into answers. SSHD calls it from one thread at a time. */
    private final class Receiver {
        private byte[] part = new byte[Integer.BYTES];
        private boolean isLength = true;
        private int filled;

        void accept(byte[] bytes, int offset, int length) throws StorageException {
            heardAt = System.nanoTime();
            for (int at = offset, end = offset + length; at < end; ) {
                int count = Math.min(end - at, part.length - filled);
                System.arraycopy(bytes, at, part, filled, count);
                at += count;
                filled += count;
                if (filled == part.length) {
                    part = allocate(isLength ? packetLength() : deliver());
                    isLength = !isLength;
                    filled = 0;
                }
            }
        }

        private byte[] allocate(int length) {
            byte[] used = length > readLength ? spare.poll() : null;
            return used != null && used.length == length ? used : new byte[length];
        }

        private int packetLength() throws StorageException {
            int length = ByteBuffer.wrap(part).getInt();
            if (length < MIN_PACKET || length > MAX_PACKET) {
                throw close(Reply.malformed().reason());
            }
            return length;
        }

        /** Returns the size of what comes next. */
        private int deliver() {
            var reply = new Reply(part);
            CompletableFuture<Reply> answer = unanswered.remove(reply.id());
            if (answer != null) {
                answer.complete(reply);
            }
            return Integer.BYTES;
        }
    }

    private static final class Subsystem extends DefaultSftpClient {
        /** Null while the version is being agreed. */
        private volatile @Nullable Receiver receiver;

        Subsystem(ClientSession session) throws IOException {
            super(session, SftpVersionSelector.fixedVersionSelector(SftpConstants.SFTP_V3), null);
        }

        @Override
        protected int data(byte[] bytes, int offset, int length) throws IOException {
            Receiver current = receiver;
            if (current == null) {
                return super.data(bytes, offset, length);
            }
            current.accept(bytes, offset, length);
            return length;
        }
    }
}
