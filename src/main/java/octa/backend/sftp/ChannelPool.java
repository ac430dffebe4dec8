package octa.backend.sftp;

import com.google.common.net.HostAndPort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.backend.sftp.ssh.SshLogin;
import octa.backend.sftp.ssh.SshSession;
import octa.backend.sftp.ssh.SshTarget;
import octa.config.Settings;
import octa.storage.model.CanonicalLocation;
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

    private final SshTarget target;
    private final Settings.Network network;
    private final List<SftpChannel> channels = new ArrayList<>();
    private @Nullable Future<SftpChannel> connecting;
    private boolean mayGrow = true;
    private long connectedAt;
    private volatile boolean linkBreaks;
    private volatile boolean stalled;
    private volatile @Nullable CanonicalLocation root;

    ChannelPool(SshTarget target, Settings.Network network) {
        this.target = target;
        this.network = network;
    }

    /** The least busy session. Callers share it, so there is nothing to give back. */
    SftpChannel get() throws StorageException {
        Future<SftpChannel> first;
        synchronized (this) {
            channels.removeIf(this::noteIfLost);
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

    /** True if a request should go on over a new connection, without that counting as a retry. */
    boolean resumesAfter(SftpChannel channel, StorageException failure) {
        return network.retries() > 0
                && failure.code() == StorageException.Code.UNREACHABLE
                && channel.wasCutAfterProgress();
    }

    /** True once a session has timed out. */
    boolean hasStalled() {
        return stalled;
    }

    /**
     * The top of the server's file system. One user at one address is known to be one place. A shared host key or
     * address only may be, since cloned machines share keys, and users may each be confined to a folder of their own.
     * The time of the top folder tells most such folders apart.
     */
    CanonicalLocation root() throws StorageException {
        CanonicalLocation known = root;
        if (known == null) {
            SftpChannel channel = get();
            Reply top = channel.call(SftpConstants.SSH_FXP_STAT, "/");
            long time = top.failed() ? 0 : top.attributes().modifiedNanos();
            SshSession ssh = channel.ssh();
            known = new CanonicalLocation(
                    "sftp:" + target.user() + "@" + ssh.address(),
                    "",
                    Stream.concat(ssh.hostKeys().stream(), Stream.of(ssh.address()))
                            .map(sign -> "sftp:" + sign + ":" + time)
                            .collect(Collectors.toUnmodifiableSet()));
            root = known;
        }
        return known;
    }

    String endpoint() {
        return "sftp://" + HostAndPort.fromParts(target.host(), target.port());
    }

    private boolean noteIfLost(SftpChannel channel) {
        if (channel.isOpen()) {
            return false;
        }
        linkBreaks = channel.endedEarly();
        if (channel.hasStalled()) {
            stalled = true;
        }
        return true;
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
            channel = new SshLogin(target, network.timeout())
                    .connect(ssh -> new SftpChannel(ssh, network.timeout(), linkBreaks));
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
