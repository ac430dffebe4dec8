package octa.run;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Does something small at intervals, on a thread of its own. Once it is closed, no tick is under way or to come. */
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
