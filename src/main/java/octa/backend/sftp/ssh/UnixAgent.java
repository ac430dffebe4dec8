package octa.backend.sftp.ssh;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import octa.run.CancelledException;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;

/** The SSH agent, through the JDK's Unix sockets. SSHD's own client needs a native library. */
final class UnixAgent extends AbstractAgentProxy {
    private static final int MAX_REPLY = 256 * 1024;

    private final Path socket;
    private final Duration timeout;

    UnixAgent(Path socket, Duration timeout) {
        super(null);
        this.socket = socket;
        this.timeout = timeout;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    protected Buffer request(Buffer request) throws IOException {
        // A Unix socket has no read timeout, but an interrupt closes it.
        var exchange = new FutureTask<>(() -> exchange(request.getCompactData()));
        Thread.startVirtualThread(exchange);
        try {
            return exchange.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("the SSH agent does not answer", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        } finally {
            exchange.cancel(true);
        }
    }

    private Buffer exchange(byte[] request) throws IOException {
        try (var channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            Channels.newOutputStream(channel).write(request);
            var in = new DataInputStream(Channels.newInputStream(channel));
            byte[] reply = new byte[Math.clamp(in.readInt(), 0, MAX_REPLY)];
            in.readFully(reply);
            return new ByteArrayBuffer(reply);
        }
    }
}
