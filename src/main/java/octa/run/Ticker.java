package octa.run;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Runs a short task at intervals, on its own thread. Closing waits for a running tick, and stops later ones. */
public final class Ticker implements AutoCloseable {
    private final Runnable tick;
    private final CountDownLatch closed = new CountDownLatch(1);

    public Ticker(Duration delay, Duration interval, Runnable tick) {
        this.tick = tick;
        Thread.ofPlatform().name("octa-ticker").daemon().start(() -> {
            try {
                for (Duration wait = delay; !closed.await(wait.toMillis(), TimeUnit.MILLISECONDS); wait = interval) {
                    tickIfOpen();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private synchronized void tickIfOpen() {
        if (closed.getCount() > 0) {
            tick.run();
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
    }
}
