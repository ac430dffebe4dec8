package octa.run;

import java.util.concurrent.Semaphore;

/** Bounds the streams open in the whole process, so that calls side by side do not run out of descriptors. */
final class IoPermits implements AutoCloseable {
    static final int TOTAL = 512;

    private static final Semaphore FREE = new Semaphore(TOTAL, true);

    private final int count;

    private IoPermits(int count) {
        this.count = count;
    }

    /** Takes all of a task's permits at once: tasks that each held some and waited for more could deadlock. */
    static IoPermits acquire(int streams) {
        int count = Math.min(streams, TOTAL);
        try {
            FREE.acquire(count);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
        return new IoPermits(count);
    }

    @Override
    public void close() {
        FREE.release(count);
    }
}
