package octa.testing;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** What must be undone when the JVM ends, last first, so that a server stops before its folder goes. */
final class Cleanup {
    private static final Deque<AutoCloseable> STEPS = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(Cleanup::run));
    }

    private Cleanup() {}

    static void atExit(AutoCloseable step) {
        STEPS.push(step);
    }

    private static void run() {
        for (AutoCloseable step : STEPS) {
            try {
                step.close();
            } catch (Exception e) {
                System.err.println("a test server was not cleaned up: " + e);
            }
        }
    }
}
