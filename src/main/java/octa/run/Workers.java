package octa.run;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The threads of one stage of one call. Closing interrupts whatever they still do. */
public final class Workers implements AutoCloseable {
    private static final int NETWORK_JOBS = 128;
    private static final long POLL_MILLIS = 50;

    private final ExecutorService pool;
    private final ExecutorService coordinators;
    private final int jobs;
    private final Run run;

    /** With {@code jobs} 0 the count suits the storage: the cores for a disk, enough to hide latency for a network. */
    public Workers(boolean hasLatency, int jobs, Run run) {
        int suited = hasLatency ? NETWORK_JOBS : Runtime.getRuntime().availableProcessors();
        this.jobs = Math.min(jobs > 0 ? jobs : suited, IoPermits.TOTAL);
        this.run = run;
        // A virtual thread can be interrupted in the middle of a socket read; a platform thread cannot.
        ThreadFactory threads = hasLatency
                ? Thread.ofVirtual().name("octa-network").factory()
                : Thread.ofPlatform().name("octa-disk").daemon().factory();
        this.pool = Executors.newFixedThreadPool(this.jobs, threads);
        this.coordinators = Executors.newThreadPerTaskExecutor(threads);
    }

    public int jobs() {
        return jobs;
    }

    /** Queues a task that keeps up to {@code streams} files or connections open, and waits for no later task. */
    public <T> Future<T> submit(int streams, Callable<T> task) {
        return pool.submit(() -> {
            try (var _ = IoPermits.acquire(streams)) {
                run.checkCancelled();
                return task.call();
            }
        });
    }

    /** Starts a task that mostly waits for tasks that it submits, without taking a worker from them. */
    public <T> Future<T> coordinate(Callable<T> task) {
        return coordinators.submit(task);
    }

    /** Waits for a few tasks, and throws as soon as any one of them has failed. */
    public <T> List<T> awaitAll(List<Future<T>> futures) {
        List<T> results = new ArrayList<>();
        for (Future<T> future : futures) {
            results.add(
                    await(future, () -> futures.stream().filter(Future::isDone).forEach(this::await)));
        }
        return results;
    }

    /** Waits for whichever of a few tasks ends first, and takes it off the list. */
    public <T> T awaitAny(List<Future<T>> futures) {
        while (true) {
            run.checkCancelled();
            for (int i = 0; i < futures.size(); i++) {
                if (futures.get(i).isDone()) {
                    return await(futures.remove(i));
                }
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }

    /** Waits for a task and throws what it threw. Cancelling the run ends the wait. */
    public <T> T await(Future<T> future) {
        return await(future, () -> {});
    }

    private <T> T await(Future<T> future, Runnable meanwhile) {
        while (true) {
            run.checkCancelled();
            try {
                return future.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                meanwhile.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancelledException();
            } catch (ExecutionException e) {
                switch (e.getCause()) {
                    case RuntimeException failure -> throw failure;
                    case Error failure -> throw failure;
                    case null, default -> throw new IllegalStateException(e);
                }
            }
        }
    }

    /** Applies {@code task}, which opens one stream at a time, to every item, and returns the results in order. */
    public <T, R> List<R> map(List<T> items, Function<T, R> task) {
        var results = new AtomicReferenceArray<R>(items.size());
        var next = new AtomicInteger();
        List<Future<Boolean>> loops = new ArrayList<>();
        for (int i = 0; i < Math.min(jobs, items.size()); i++) {
            loops.add(submit(0, () -> {
                try {
                    for (int at = next.getAndIncrement(); at < items.size(); at = next.getAndIncrement()) {
                        run.checkCancelled();
                        try (var _ = IoPermits.acquire(1)) {
                            results.set(at, task.apply(items.get(at)));
                        }
                    }
                    return true;
                } finally {
                    // After a failure, the other loops take no new item.
                    next.set(items.size());
                }
            }));
        }
        loops.forEach(this::await);
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    @Override
    public void close() {
        coordinators.shutdownNow();
        pool.shutdownNow();
    }
}
