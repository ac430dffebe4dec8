package octa.backend.sftp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import octa.backend.sftp.ssh.SshLogin;
import octa.storage.model.StorageException;
import org.apache.sshd.sftp.common.SftpConstants;
import org.jspecify.annotations.Nullable;

/**
 * The sessions with one server, each on a connection of its own, so that a limit on sessions per connection is never
 * met. One is enough to hide latency. A run that keeps it busy gets a few more, to use more cores and disks.
 */
final class ChannelPool {
    private static final int MAX_CHANNELS = 4;
    private static final int BUSY_STREAMS = 8;
    /** A login takes processor time that a short run would not win back. */
    private static final long GROWTH_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final SshLogin login;
    private final List<SftpChannel> channels = new ArrayList<>();
    private @Nullable Future<SftpChannel> connecting;
    private boolean mayGrow = true;
    private long connectedAt;
    private volatile @Nullable String server;

    ChannelPool(SshLogin login) {
        this.login = login;
    }

    /** The least busy session. It is shared, not lent: nobody waits for it, and there is nothing to give back. */
    SftpChannel get() throws StorageException {
        Future<SftpChannel> first;
        synchronized (this) {
            channels.removeIf(channel -> !channel.isOpen());
            if (!channels.isEmpty()) {
                return leastBusy();
            }
            first = connect();
        }
        try {
            return Futures.get(first, Long.MAX_VALUE);
        } catch (TimeoutException e) {
            throw new IllegalStateException("each step of a login has its own timeout", e);
        }
    }

    /**
     * Names the file system, whatever address reached it. The time of its root tells apart two users who are each shut
     * in a folder of their own, and two machines that share a host key.
     */
    String server() throws StorageException {
        String known = server;
        if (known == null) {
            SftpChannel channel = get();
            Reply root = channel.call(SftpConstants.SSH_FXP_STAT, "/");
            known = "sftp:" + channel.hostKey() + ":"
                    + (root.failed() ? 0 : root.attributes().modifiedNanos());
            server = known;
        }
        return known;
    }

    private SftpChannel leastBusy() {
        SftpChannel best = Collections.min(
                channels, Comparator.comparingInt(channel -> channel.streams().get()));
        if (mayGrow
                && channels.size() < MAX_CHANNELS
                && best.streams().get() >= BUSY_STREAMS
                && System.nanoTime() - connectedAt > GROWTH_PAUSE_NANOS) {
            var _ = connect();
        }
        return best;
    }

    /** One login at a time, on a thread of its own, so that a cancelled call does not fail it for the others. */
    private Future<SftpChannel> connect() {
        if (connecting == null) {
            var task = new FutureTask<>(this::logIn);
            connecting = task;
            Thread.startVirtualThread(task);
        }
        return connecting;
    }

    private SftpChannel logIn() throws StorageException {
        SftpChannel channel = null;
        try {
            channel = login.connect(SftpChannel::new);
            return channel;
        } finally {
            synchronized (this) {
                connecting = null;
                connectedAt = System.nanoTime();
                mayGrow = channel != null;
                if (channel != null) {
                    channels.add(channel);
                }
            }
        }
    }
}
