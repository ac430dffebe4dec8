package octa.storage.retry;

import java.time.Duration;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import octa.run.CancelledException;
import octa.storage.model.StorageException;

/**
 * How many requests may await a server's answer at once. There is no limit until the server is in trouble; then it
 * halves with each setback and creeps back with each success. A body that is being read does not count, because copies
 * that are read in lockstep must be open together.
 */
final class RequestLimit {
    private static final int NONE = 1024;
    private static final int LOWEST = 1;
    private static final double STEP_BACK_UP = 1.0 / 16;

    /** Requests that were refused together count as one setback. */
    private static final long SETBACK_NANOS = Duration.ofMillis(200).toNanos();

    /** A walk may list a subfolder while the request for its parent is still open. */
    private static final ScopedValue<RequestLimit> HELD = ScopedValue.newInstance();

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition freed = lock.newCondition();
    private double limit = NONE;
    private int running;
    private int mostRunning;
    private long loweredNanos = System.nanoTime() - SETBACK_NANOS;

    <T> T within(Retries.Attempt<T> attempt) throws StorageException {
        if (HELD.isBound()) {
            return attempt.make();
        }
        enter();
        boolean succeeded = false;
        try {
            T result = ScopedValue.where(HELD, this).call(attempt::make);
            succeeded = true;
            return result;
        } finally {
            leave(succeeded);
        }
    }

    void lower() {
        lock.lock();
        try {
            if (System.nanoTime() - loweredNanos >= SETBACK_NANOS) {
                loweredNanos = System.nanoTime();
                limit = Math.max(LOWEST, Math.min(limit, mostRunning) / 2);
            }
        } finally {
            lock.unlock();
        }
    }

    private void enter() {
        lock.lock();
        try {
            while (running + 1 > limit) {
                freed.await();
            }
            mostRunning = Math.max(mostRunning, ++running);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        } finally {
            lock.unlock();
        }
    }

    private void leave(boolean succeeded) {
        lock.lock();
        try {
            running--;
            limit = succeeded ? Math.min(NONE, limit + Math.max(STEP_BACK_UP, 1 / limit)) : limit;
            // One for the place that was freed, and one in case the limit has just grown.
            freed.signal();
            freed.signal();
        } finally {
            lock.unlock();
        }
    }
}
