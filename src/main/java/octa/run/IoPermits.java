package octa.run;

import java.util.concurrent.Semaphore;

/**
 * Limits how many files and connections are open in the whole process, so that MCP calls that run at once do not run
 * out of file descriptors. A task holds one permit for each stream that it opens.
 */
final class IoPermits implements AutoCloseable {
    static final int TOTAL = 512;
    private static final Semaphore FREE = new Semaphore(TOTAL, true);

    /** Extra permits that only small tasks may take, so that a quick call does not wait behind one that reads large files. */
    private static final Semaphore RESERVE = new Semaphore(32);

    /** The most streams of a small task. One that reads a large file opens more, and so never holds the reserve. */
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
