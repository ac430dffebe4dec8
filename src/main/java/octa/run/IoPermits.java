package octa.run;

import java.util.concurrent.Semaphore;

/** Bounds the streams open in the whole process, so that calls side by side do not run out of descriptors. */
final class IoPermits implements AutoCloseable {
    static final int TOTAL = 512;
    private static final Semaphore FREE = new Semaphore(TOTAL, true);

    /** Tasks that need few permits have some of their own, so that a tiny call does not queue behind large files. */
    private static final Semaphore RESERVE = new Semaphore(32);

    /** Fewer than any task that reads a large file takes, since such tasks hold theirs for long. */
    private static final int FEW = 3;

    private final Semaphore source;
    private final int count;

    private IoPermits(Semaphore source, int count) {
        this.source = source;
        this.count = count;
    }

    /** Takes all of a task's permits at once: tasks that each held some and waited for more could deadlock. */
    static IoPermits acquire(int streams) {
        if (streams <= FEW && RESERVE.tryAcquire(streams)) {
            return new IoPermits(RESERVE, streams);
        }
        int count = Math.min(streams, TOTAL);
        try {
            FREE.acquire(count);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
        return new IoPermits(FREE, count);
    }

    @Override
    public void close() {
        source.release(count);
    }
}
