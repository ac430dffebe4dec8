package octa.testing;

import java.util.concurrent.Callable;

/** Starts a server on first use and keeps it for the JVM. A failure or a skip is repeated to every later caller. */
public final class Once<T> {
    private final Callable<T> start;
    private T server;
    private RuntimeException failure;

    public Once(Callable<T> start) {
        this.start = start;
    }

    public synchronized T get() {
        if (server == null && failure == null) {
            try {
                server = start.call();
            } catch (RuntimeException e) {
                failure = e;
            } catch (Exception e) {
                failure = new IllegalStateException("a test server did not start: " + e.getMessage(), e);
            }
        }
        if (failure != null) {
            throw failure;
        }
        return server;
    }
}
