package octa.format.text;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import octa.format.FormatException;
import octa.format.support.Refusals;
import octa.run.CancelledException;
import octa.run.Run;

/**
 * The memory that reading one file takes. Many files are read at once, so those that need more than a little take
 * turns, and none may take more than a 256 MiB heap can spare.
 */
public final class MemoryBudget implements AutoCloseable {
    private static final long LITTLE = 3 << 20;
    private static final long MOST = 140 << 20;
    private static final Semaphore TURN = new Semaphore(1, true);

    private final Run run;
    private long used;
    private boolean hasTurn;

    public MemoryBudget(Run run) {
        this.run = run;
    }

    /** Called before the bytes are allocated. A negative count gives them back. */
    public void charge(long bytes) throws FormatException {
        used += bytes;
        if (used > MOST) {
            throw Refusals.tooLarge("reading it takes over " + (MOST >> 20) + " MiB");
        }
        if (used > LITTLE && !hasTurn) {
            acquire(TURN, 1, run);
            hasTurn = true;
        }
    }

    static void acquire(Semaphore permits, int count, Run run) {
        try {
            while (!permits.tryAcquire(count, 50, TimeUnit.MILLISECONDS)) {
                run.checkCancelled();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }

    @Override
    public void close() {
        if (hasTurn) {
            hasTurn = false;
            TURN.release();
        }
    }
}
