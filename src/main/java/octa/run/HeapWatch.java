package octa.run;

import java.time.Duration;

/**
 * Keeps the heap near what is live. The serial collector enlarges the old generation up to the heap's limit before it
 * collects there, and a long run sends it a steady stream of objects that are soon garbage.
 */
public final class HeapWatch implements Runnable {
    private static final Duration PERIOD = Duration.ofMillis(100);
    private static final long SLACK = 64 << 20;

    private long limit = used() + SLACK;

    private HeapWatch() {}

    public static Ticker start() {
        return new Ticker(PERIOD, PERIOD, new HeapWatch());
    }

    @Override
    public void run() {
        if (used() > limit) {
            System.gc();
            long live = used();
            // In proportion, so that a large live heap is not collected again and again.
            limit = live + Math.max(SLACK, live);
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
