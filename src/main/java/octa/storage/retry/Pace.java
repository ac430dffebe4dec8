package octa.storage.retry;

import java.time.Duration;

/**
 * Tells a slow connection from one that only drips, for every back end. A socket's timeout sees nothing but silence, so
 * a few bytes now and then would keep a read alive for ever.
 */
public final class Pace {
    private static final int MIN_BYTES_PER_SECOND = 100;

    private final long timeoutNanos;
    private final long quota;
    private long waitedNanos;
    private long received;

    public Pace(Duration timeout) {
        long millis = Math.min(timeout.toMillis(), Integer.MAX_VALUE);
        this.timeoutNanos = millis * 1_000_000;
        this.quota = millis * MIN_BYTES_PER_SECOND / 1000;
    }

    /** Returns true each time that enough has arrived for one timeout, and then starts the count again. */
    public boolean arrived(int bytes) {
        received += bytes;
        boolean enough = received > quota;
        if (enough) {
            restart();
        }
        return enough;
    }

    /** Count only time spent waiting for the server, so that a slow reader is not held against it. */
    public void waited(long nanos) {
        waitedNanos += nanos;
    }

    public boolean isTooSlow() {
        return waitedNanos > timeoutNanos;
    }

    public void restart() {
        waitedNanos = 0;
        received = 0;
    }
}
