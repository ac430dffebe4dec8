package octa.run;

/**
 * Keeps the memory of a long run flat. The serial collector never cleans its old generation until the heap is at its
 * maximum, so batches that outlive a few young collections would pile up to gigabytes.
 */
public final class Heap {
    private static final long LEAST_LIMIT = 128L << 20;

    private static volatile long limit = LEAST_LIMIT;

    private Heap() {}

    /** Collects garbage if the heap has doubled since the last time. Call it after letting go of a batch. */
    public static void collectIfGrown() {
        if (used() > limit) {
            collect();
        }
    }

    private static synchronized void collect() {
        if (used() > limit) {
            System.gc();
            limit = Math.max(LEAST_LIMIT, 2 * used());
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
