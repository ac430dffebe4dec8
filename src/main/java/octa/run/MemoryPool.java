package octa.run;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory that all work in the process shares, sized from the heap. Work claims bytes before it allocates them.
 *
 * <p>A reader learns only as it goes how much a file needs. If all readers waited while the pool is full, none would
 * finish. So one thread at a time may overdraw the pool, and the others wait for what it gives back.
 */
public final class MemoryPool {
    /** More would only let more work wait for a core. */
    private static final long MOST_PER_CORE = 128L << 20;

    private static final long MOST_FOR_ONE_FILE = 1L << 30;
    private static final long POLL_MILLIS = 50;
    private static final MemoryPool SHARED = new MemoryPool(() -> Math.min(
            Runtime.getRuntime().maxMemory() / 6,
            MOST_PER_CORE * Runtime.getRuntime().availableProcessors()));

    /** Asked each time, since a native image would keep a number of its builder's. */
    private final LongSupplier capacity;

    private long used;
    private int overdrawnClaims;
    private volatile @Nullable Thread overdrawer;

    MemoryPool(LongSupplier capacity) {
        this.capacity = capacity;
    }

    /** What one file or listing may take. It fits in the heap beside a full pool. */
    public static long mostForOne() {
        return Math.min(Runtime.getRuntime().maxMemory() / 16 * 9, MOST_FOR_ONE_FILE);
    }

    /** True while other threads may be waiting for this one. */
    static boolean isOverdrawnByThisThread() {
        return Thread.currentThread().equals(SHARED.overdrawer);
    }

    /** The bytes that one piece of work holds. It starts empty, and can be used again after it is closed. */
    public static final class Claim implements AutoCloseable {
        private final MemoryPool pool;
        private long held;
        private boolean overdrawn;

        public Claim() {
            this(SHARED);
        }

        Claim(MemoryPool pool) {
            this.pool = pool;
        }

        public long held() {
            return held;
        }

        /** For work that can do without, as by using a temporary file. It never waits. */
        public boolean tryAdd(long bytes) {
            synchronized (pool) {
                boolean fits = pool.used + bytes <= pool.capacity.getAsLong();
                if (fits) {
                    take(bytes);
                }
                return fits;
            }
        }

        /** Waits until the bytes are free. An interrupt ends the wait. */
        public void add(long bytes) {
            add(bytes, new Run());
        }

        /** Waits until the bytes are free, or the run is cancelled. */
        public void add(long bytes, Run run) {
            while (!addOrWaitBriefly(bytes)) {
                run.checkCancelled();
            }
        }

        private boolean addOrWaitBriefly(long bytes) {
            synchronized (pool) {
                if (!overdrawn && pool.used + bytes > pool.capacity.getAsLong()) {
                    if (pool.overdrawer != null && !Thread.currentThread().equals(pool.overdrawer)) {
                        awaitRelease();
                        return false;
                    }
                    pool.overdrawer = Thread.currentThread();
                    pool.overdrawnClaims++;
                    overdrawn = true;
                }
                take(bytes);
                return true;
            }
        }

        private void take(long bytes) {
            pool.used += bytes;
            held += bytes;
        }

        @SuppressWarnings("WaitNotInLoop") // The loop is in add, which checks for cancellation outside the lock.
        private void awaitRelease() {
            try {
                pool.wait(POLL_MILLIS);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new CancelledException();
            }
        }

        @Override
        public void close() {
            if (held == 0) {
                return;
            }
            synchronized (pool) {
                take(-held);
                if (overdrawn && --pool.overdrawnClaims == 0) {
                    pool.overdrawer = null;
                }
                overdrawn = false;
                pool.notifyAll();
            }
        }
    }
}
