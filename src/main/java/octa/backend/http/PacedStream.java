package octa.backend.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import octa.storage.io.BulkStream;
import octa.storage.retry.Pace;

/** An HTTP answer that fails when it falls behind the {@link Pace}. */
public final class PacedStream extends BulkStream {
    private final InputStream in;
    private final Pace pace;

    public PacedStream(InputStream in, Duration timeout) {
        this.in = in;
        this.pace = new Pace(timeout);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (pace.isTooSlow()) {
            throw new SocketTimeoutException("too slow");
        }
        long start = System.nanoTime();
        int count = in.read(buffer, offset, length);
        pace.waited(System.nanoTime() - start);
        if (count < 0) {
            pace.restart();
        } else {
            pace.arrived(count);
        }
        return count;
    }

    void restart() {
        pace.restart();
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
