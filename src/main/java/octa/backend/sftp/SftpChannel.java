package octa.backend.sftp;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import octa.backend.sftp.ssh.SshSession;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.sshd.client.channel.ChannelSubsystem;
import org.apache.sshd.client.session.ClientSession;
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

    /** A connection that ends before it has carried this much is taken for a sign of a link that keeps breaking. */
    private static final long STEADY_AFTER = 8 << 20;

    /** Bytes asked of the server at one time. OpenSSH keeps moving a longer queue about, and slows to a third. */
    private static final int MAX_ASKED = 6 << 20;

    /** A reset discards whatever has arrived and is not yet read, so a link that keeps breaking is asked for little. */
    private static final int MAX_ASKED_IF_FRAGILE = 128 << 10;

    private static final int WINDOW_STEPS = 16;

    private static final String CUT = "the connection was lost";
    private static final String STALLED = "the server stopped answering";

    private record Request(ByteBuffer packet, int bytesAsked) {}

    private final SshSession ssh;
    private final Duration timeout;
    private final Subsystem subsystem;
    private final Thread sender;
    private final BlockingQueue<Request> outbox = new LinkedBlockingQueue<>();
    private final Semaphore room;
    private final Map<Integer, CompletableFuture<Reply>> unanswered = new ConcurrentHashMap<>();
    private final ReplyReader replies;
    private final Handles handles = new Handles(id -> send(SftpConstants.SSH_FXP_CLOSE, id));
    private final AtomicInteger ids = new AtomicInteger();
    private final AtomicInteger streams = new AtomicInteger();
    private volatile boolean fragile;
    private volatile int readLength = SAFE_READ;
    private volatile @Nullable String lost;

    /** {@code linkBreaks} is true if the last connection to this server ended early. */
    SftpChannel(SshSession ssh, Duration timeout, boolean linkBreaks) throws IOException {
        this.ssh = ssh;
        this.timeout = timeout;
        this.replies = new ReplyReader(this::deliver, timeout);
        this.fragile = linkBreaks;
        this.room = new Semaphore(linkBreaks ? MAX_ASKED_IF_FRAGILE : MAX_ASKED);
        SftpModuleProperties.SFTP_CHANNEL_OPEN_TIMEOUT.set(ssh.session(), timeout);
        this.subsystem = new Subsystem(ssh.session());
        this.sender = Thread.ofVirtual().name("octa-sftp-sender").unstarted(this::sendAll);
        subsystem.owner = this;
        sender.start();
        subsystem.getClientChannel().addCloseFutureListener(_ -> close(CUT));
        if (subsystem.getServerExtensions().containsKey(LIMITS)) {
            Reply reply = call(SftpConstants.SSH_FXP_EXTENDED, LIMITS);
            if (!reply.failed()) {
                Reply.Limits limits = reply.limits();
                readLength = limits.readLength() > 0 ? Math.clamp(limits.readLength(), 2, MAX_READ) : SAFE_READ;
                handles.announce(limits.openHandles());
            }
        }
    }

    boolean isOpen() {
        return lost == null;
    }

    boolean hasStalled() {
        return STALLED.equals(lost);
    }

    boolean endedEarly() {
        return lost != null && replies.received() < STEADY_AFTER;
    }

    /** True if the connection was lost, but carried enough for some file to make progress. */
    boolean wasCutAfterProgress() {
        return CUT.equals(lost) && replies.received() >= 2 * SAFE_READ;
    }

    /** True while this connection is likely to be cut soon. */
    boolean isFragile() {
        return fragile;
    }

    /** How many files are being read. */
    AtomicInteger streams() {
        return streams;
    }

    SshSession ssh() {
        return ssh;
    }

    /** The most that one read should ask for. */
    int readLength() {
        return isFragile() ? Math.min(readLength, SAFE_READ) : readLength;
    }

    /** A server that cuts reads short is asked for less from then on. */
    void sawShortRead(int length) {
        readLength = Math.min(readLength, Math.max(length, SAFE_READ / 8));
    }

    void recycle(Reply data) {
        if (data.packet().length == readLength + Reply.DATA_HEADER) {
            replies.recycle(data.packet());
        }
    }

    /** Sends a request whose only argument is a path or a handle. */
    CompletableFuture<Reply> send(int type, String argument) {
        return submit(request(type, argument, 0), 0);
    }

    Handles.Handle file(String path) {
        return handles.handle(
                () -> submit(
                        request(SftpConstants.SSH_FXP_OPEN, path, 2 * Integer.BYTES)
                                .putInt(SftpConstants.SSH_FXF_READ)
                                .putInt(0),
                        0),
                true);
    }

    Handles.Handle folder(String path) {
        return handles.handle(() -> send(SftpConstants.SSH_FXP_OPENDIR, path), false);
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

    Reply call(int type, String argument) throws StorageException {
        return await(send(type, argument));
    }

    /** Waits as long as the server makes progress, since an answer may be queued behind many others. */
    <T> T await(Future<T> answer) throws StorageException {
        long since = System.nanoTime();
        while (true) {
            long now = System.nanoTime();
            long left = timeout.toNanos() - Math.min(now - since, now - replies.heardAt());
            try {
                return Futures.get(answer, Math.max(left, 0));
            } catch (TimeoutException e) {
                if (left <= 0) {
                    throw close(STALLED);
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
            var _ = close(CUT);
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
            ssh.session().close(true);
        }
        return failure;
    }

    private void deliver(Reply reply) {
        if (fragile && replies.received() >= STEADY_AFTER) {
            room.release(MAX_ASKED - MAX_ASKED_IF_FRAGILE);
            fragile = false;
        }
        CompletableFuture<Reply> answer = unanswered.remove(reply.id());
        if (answer != null) {
            answer.complete(reply);
        }
    }

    private static final class Subsystem extends DefaultSftpClient {
        /** Null while the version is being agreed. */
        private volatile @Nullable SftpChannel owner;

        Subsystem(ClientSession session) throws IOException {
            super(session, SftpVersionSelector.fixedVersionSelector(SftpConstants.SFTP_V3), null);
        }

        /** SSHD would answer each packet of data with one that widens the window by as much. */
        @Override
        protected ChannelSubsystem createSftpChannelSubsystem(ClientSession session) {
            return new SftpChannelSubsystem() {
                private final AtomicLong owed = new AtomicLong();

                @Override
                protected void sendWindowAdjust(long bytes) throws IOException {
                    long due = owed.addAndGet(bytes) >= getLocalWindow().getMaxSize() / WINDOW_STEPS
                            ? owed.getAndSet(0)
                            : 0;
                    if (due > 0) {
                        super.sendWindowAdjust(due);
                    }
                }
            };
        }

        @Override
        protected int data(byte[] bytes, int offset, int length) throws IOException {
            SftpChannel channel = owner;
            if (channel == null) {
                return super.data(bytes, offset, length);
            }
            try {
                channel.replies.accept(bytes, offset, length);
            } catch (StorageException e) {
                throw channel.close(e.reason());
            }
            return length;
        }
    }
}
