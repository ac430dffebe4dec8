package octa.backend.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import octa.storage.io.BulkStream;

/**
 * Fails when bytes arrive too slowly. A socket's timeout sees only silence, so a connection that drips would never end.
 * Only the time spent waiting in a read counts, so a slow reader is not held against the server.
 */
public final class PacedStream extends BulkStream {
    private static final int MIN_BYTES_PER_SECOND = 100;

    private final InputStream in;
    private final long timeoutNanos;
    private final long quota;
    private long waitedNanos;
    private long received;

    public PacedStream(InputStream in, Duration timeout) {
        this.in = in;
        this.timeoutNanos = Duration.ofMillis(Math.min(timeout.toMillis(), Integer.MAX_VALUE))
                .toNanos();
        this.quota = timeoutNanos / 1_000_000 * MIN_BYTES_PER_SECOND / 1000;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (waitedNanos > timeoutNanos) {
            throw new SocketTimeoutException("too slow");
        }
        long start = System.nanoTime();
        int count = in.read(buffer, offset, length);
        waitedNanos += System.nanoTime() - start;
        received += count;
        if (count < 0 || received > quota) {
            restart();
        }
        return count;
    }

    void restart() {
        waitedNanos = 0;
        received = 0;
    }

    @Override
    public int available() throws IOException {
        return in.available();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
