package octa.format.text;

import octa.format.FormatException;
import octa.format.support.Refusals;
import octa.run.MemoryPool;
import octa.run.Run;

/** Counts the memory that reading one file takes, and claims it from the {@link MemoryPool} in large steps. */
public final class MemoryBudget implements AutoCloseable {
    /** Most files need less, and never touch the pool. */
    private static final long UNCLAIMED = 3 << 20;

    private static final long STEP = 1 << 20;

    private final MemoryPool.Claim claim = new MemoryPool.Claim();
    private final Run run;
    private long used;

    public MemoryBudget(Run run) {
        this.run = run;
    }

    /** Called before the bytes are allocated. A negative count lets the file use them again. */
    public void charge(long bytes) throws FormatException {
        used += bytes;
        long lacking = used - UNCLAIMED - claim.held();
        if (lacking > 0) {
            if (used > MemoryPool.mostForOne()) {
                throw Refusals.tooLarge("reading it takes over " + (MemoryPool.mostForOne() >> 20) + " MiB");
            }
            claim.add(Math.max(lacking, STEP), run);
        }
    }

    @Override
    public void close() {
        claim.close();
    }
}
