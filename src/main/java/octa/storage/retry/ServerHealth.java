package octa.storage.retry;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import octa.run.CancelledException;
import octa.run.Progress;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a request failed because of its file, or because the whole server is down or throttling. All requests
 * to one location share it. To find out, it repeats a request that worked earlier: the probe.
 */
final class ServerHealth {
    enum State {
        UP,
        DOWN,
        /** No earlier request is fit to be the probe. */
        UNKNOWN
    }

    private static final int FAILURES_IN_A_ROW = 20;
    private static final long PROBE_INTERVAL_NANOS = Duration.ofMillis(500).toNanos();

    private record GoodFile(Content.Bytes bytes, Entry entry) {}

    private record Wait(long sinceNanos, String reason) {}

    private record Throttling(Object subject, long atNanos, long untilNanos, String reason, boolean hitOthers) {}

    private final Location location;
    private final Duration patience;
    private final RequestLimit limit = new RequestLimit();
    private final ReentrantLock probing = new ReentrantLock();

    /** Counts successful answers. While it stays the same, nothing has got through. */
    private final AtomicLong answers = new AtomicLong();

    /** The files and folders that were given up in a row. Any successful answer ends the row. */
    private final Set<Object> failed = new HashSet<>();

    private long failedAtAnswers;
    private long lastProbeNanos;
    private State lastProbe = State.UNKNOWN;
    private volatile Retries.@Nullable Attempt<?> goodRequest;
    private volatile @Nullable GoodFile goodFile;
    private volatile @Nullable Wait wait;
    private volatile @Nullable Throttling throttling;
    private volatile @Nullable StorageException fatal;

    ServerHealth(Location location, Duration patience) {
        this.location = location;
        this.patience = patience;
    }

    RequestLimit limit() {
        return limit;
    }

    void answered() {
        answers.incrementAndGet();
        if (wait != null) {
            wait = null;
        }
    }

    long answers() {
        return answers.get();
    }

    void rememberRequest(Retries.Attempt<?> request) {
        goodRequest = request;
    }

    void wasRead(Content.Bytes bytes, Entry entry) {
        answered();
        goodFile = new GoodFile(bytes, entry);
    }

    /** False until a request has succeeded. Before that the address may be wrong, so the server is not waited for. */
    boolean hasAnswered() {
        return goodRequest != null;
    }

    /** Notes a transient error. Returns true if it is throttling that has hit other requests too. */
    synchronized boolean failed(Object subject, StorageException failure) {
        if (!failure.isThrottled()) {
            return false;
        }
        long now = System.nanoTime();
        Throttling last = throttling;
        boolean hitOthers = last != null
                && now - last.atNanos() < patience.toNanos()
                && (last.hitOthers() || !last.subject().equals(subject));
        long until =
                now + Math.max(failure.retryAfter().toNanos(), pauseAskedFor().toNanos());
        throttling = new Throttling(subject, now, until, failure.reason(), hitOthers);
        if (hitOthers) {
            limit.lower();
        }
        return hitOthers;
    }

    /** What is left of the last {@code Retry-After}. It holds for every request to the server. */
    Duration pauseAskedFor() {
        Throttling last = throttling;
        return last == null ? Duration.ZERO : Duration.ofNanos(Math.max(0, last.untilNanos() - System.nanoTime()));
    }

    /** Tells whether the server works now. Requests that ask at the same time share one probe. */
    State probe(Object subject, StorageException failure) {
        GoodFile file = goodFile;
        boolean otherFile = file != null && !file.entry().path().equals(subject);
        Retries.Attempt<?> probe = file != null && otherFile ? () -> readFirstByte(file) : goodRequest;
        // A server that throttles reads may still answer a listing, so only another file can be the probe then.
        if (probe == null || (!otherFile && failure.isThrottled())) {
            return State.UNKNOWN;
        }
        long asked = System.nanoTime();
        try {
            probing.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
        try {
            long freshSince = lastProbe == State.DOWN ? asked - PROBE_INTERVAL_NANOS : asked;
            if (lastProbe == State.UNKNOWN || lastProbeNanos - freshSince < 0) {
                lastProbe = outcome(probe);
                lastProbeNanos = System.nanoTime();
            }
            return lastProbe;
        } finally {
            probing.unlock();
        }
    }

    private State outcome(Retries.Attempt<?> probe) {
        try {
            probe.make();
        } catch (StorageException e) {
            if (Tries.isTransient(e)) {
                failed(probe, e);
                if (lastProbe != State.DOWN) {
                    limit.lower();
                }
                return State.DOWN;
            }
        }
        wait = null;
        return State.UP;
    }

    private static int readFirstByte(GoodFile file) throws StorageException {
        try (InputStream in = file.bytes().open(file.entry(), 0, file.entry().size() == 0 ? 0 : 1)) {
            return in.read();
        } catch (IOException e) {
            throw StorageException.of(e);
        }
    }

    /** Records that a request has been waiting since its first failure, and returns how much longer it may. */
    synchronized Duration waitSince(long firstFailureNanos, StorageException failure) {
        Wait known = wait;
        long since =
                known == null || firstFailureNanos - known.sinceNanos() < 0 ? firstFailureNanos : known.sinceNanos();
        wait = new Wait(since, failure.reason());
        return patience.minusNanos(System.nanoTime() - since);
    }

    /** True from when the patience runs out until the server answers again. */
    boolean isGivenUp() {
        Wait known = wait;
        return known != null && System.nanoTime() - known.sinceNanos() >= patience.toNanos();
    }

    Optional<Progress.Outage> outage() {
        Wait known = wait;
        Throttling last = throttling;
        if (known == null && last != null && pauseAskedFor().isPositive()) {
            known = new Wait(last.atNanos(), last.reason());
        }
        return known == null || isGivenUp()
                ? Optional.empty()
                : Optional.of(new Progress.Outage(
                        location.toString(),
                        known.reason(),
                        Duration.ofNanos(System.nanoTime() - known.sinceNanos()),
                        patience));
    }

    synchronized void gaveUp(Object subject, long answersAtFirstFailure, StorageException cause) {
        // If other requests succeeded since this one first failed, the fault is the file's and not the server's.
        if (answers.get() != answersAtFirstFailure && !isGivenUp()) {
            return;
        }
        if (failedAtAnswers != answers.get()) {
            failedAtAnswers = answers.get();
            failed.clear();
        }
        failed.add(subject);
        if (failed.size() >= FAILURES_IN_A_ROW) {
            fatal = cause;
        }
    }

    void checkGoing() {
        StorageException cause = fatal;
        if (cause != null) {
            String remedy = isGivenUp() ? "; to wait longer for a server, raise octa.network.patience" : "";
            throw new ServerLostException(
                    location + ": stopped after " + FAILURES_IN_A_ROW + " files in a row failed: " + cause.reason()
                            + remedy,
                    cause);
        }
    }
}
