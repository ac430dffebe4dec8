package octa.backend.http;

import java.io.Closeable;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Puts a time limit on a blocking call that has none. One timer polls all calls, so a call wakes no thread. */
public final class Watchdog {
    public interface Call {
        int make() throws IOException;
    }

    private static final long POLL_MILLIS = 200;
    private static final Set<Watch> WATCHED = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private Watchdog() {}

    /** Makes the call. If it outlasts {@code limit}, closing {@code connection} must end it. */
    public static int limit(Duration limit, Closeable connection, Call call) throws IOException {
        if (!STARTED.get() && STARTED.compareAndSet(false, true)) {
            var _ = Executors.newSingleThreadScheduledExecutor(
                            Thread.ofPlatform().daemon().name("watchdog").factory())
                    .scheduleWithFixedDelay(Watchdog::closeOverdue, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
        }
        var watch = new Watch(System.nanoTime() + limit.toNanos(), connection);
        WATCHED.add(watch);
        int result;
        try {
            result = call.make();
        } catch (IOException | RuntimeException e) {
            finish(watch);
            throw e;
        }
        finish(watch);
        return result;
    }

    private static void finish(Watch watch) throws SocketTimeoutException {
        if (!WATCHED.remove(watch)) {
            throw new SocketTimeoutException("too slow");
        }
    }

    private static void closeOverdue() {
        for (Watch watch : List.copyOf(WATCHED)) {
            if (System.nanoTime() - watch.deadline > 0 && WATCHED.remove(watch)) {
                // Closing may block, and the other calls still need watching.
                Thread.startVirtualThread(watch::close);
            }
        }
    }

    private static final class Watch {
        private final long deadline;
        private final Closeable connection;

        Watch(long deadline, Closeable connection) {
            this.deadline = deadline;
            this.connection = connection;
        }

        void close() {
            try {
                connection.close();
            } catch (IOException | RuntimeException ignored) {
                // The call fails either way.
            }
        }
    }
}
