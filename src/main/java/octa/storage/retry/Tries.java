package octa.storage.retry;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import octa.config.Settings;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;

/** The attempts at one file, folder or page. */
final class Tries {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final Duration LONGEST_PAUSE_IN_OUTAGE = Duration.ofSeconds(5);
    private static final long POLL_MILLIS = 50;

    private final Object subject;
    private final ServerHealth health;
    private final Settings.Network network;
    private final Run run;

    /** The failures that count against the retries. Those during an outage do not. */
    private int failures;

    private int pauses;
    private long firstFailureNanos;
    private long answersAtFirstFailure;

    Tries(Object subject, ServerHealth health, Settings.Network network, Run run) {
        this.subject = subject;
        this.health = health;
        this.network = network;
        this.run = run;
    }

    <T> T repeat(Retries.Attempt<T> attempt) throws StorageException {
        while (true) {
            checkGoing();
            sleep(health.pauseAskedFor());
            try {
                return health.limit().within(attempt);
            } catch (StorageException e) {
                pauseAfter(e);
            }
        }
    }

    /** Bytes arrived, so a long read may outlive any number of resets. */
    void progressed(Content.Bytes bytes, Entry entry) {
        failures = 0;
        pauses = 0;
        health.wasRead(bytes, entry);
    }

    void checkGoing() {
        run.checkCancelled();
        health.checkGoing();
    }

    Duration timeout() {
        return network.timeout();
    }

    /** Returns when it is time to try again, and throws the failure if there is no point. */
    void pauseAfter(StorageException failure) throws StorageException {
        checkGoing();
        boolean isTransient = isTransient(failure);
        if (!isTransient && failure.code() != Code.LOGIN_REFUSED) {
            health.answered();
            throw failure;
        }
        if (pauses == 0) {
            firstFailureNanos = System.nanoTime();
            answersAtFirstFailure = health.answers();
        }
        failures++;
        if (!isTransient || failures > network.retries() || health.isGivenUp() || asksTooMuch(failure)) {
            throw giveUp(failure);
        }
        boolean throttlesOthers = health.failed(subject, failure);
        if (throttlesOthers && mayWait()) {
            waitOnce(failure);
            failures--;
            return;
        }
        pause(
                mayWait() ? shorter(network.timeout(), LONGEST_PAUSE_IN_OUTAGE) : network.timeout(),
                failure.retryAfter());
        // The last retry is saved until the server is known to work, so that it shows whether the file is at fault.
        if (failures == network.retries() && mayWait()) {
            waitForServer(failure);
        }
    }

    static boolean isTransient(StorageException failure) {
        return failure.code() == Code.UNREACHABLE || failure.code() == Code.UNAVAILABLE;
    }

    private boolean asksTooMuch(StorageException failure) {
        return failure.retryAfter().compareTo(network.patience()) > 0
                && failure.retryAfter().compareTo(network.timeout()) > 0;
    }

    private boolean mayWait() {
        return health.hasAnswered() && network.patience().isPositive();
    }

    private void waitForServer(StorageException failure) throws StorageException {
        while (true) {
            switch (health.probe(subject, failure)) {
                case UP -> {
                    return;
                }
                case DOWN -> {
                    waitOnce(failure);
                    failures = 0;
                }
                case UNKNOWN -> {
                    patienceLeft(failure);
                    failures = network.retries() - 1;
                    return;
                }
            }
        }
    }

    private void waitOnce(StorageException failure) throws StorageException {
        pause(shorter(patienceLeft(failure), LONGEST_PAUSE_IN_OUTAGE), health.pauseAskedFor());
    }

    private static Duration shorter(Duration a, Duration b) {
        return a.compareTo(b) < 0 ? a : b;
    }

    /** Throws the failure if there is none. */
    private Duration patienceLeft(StorageException failure) throws StorageException {
        Duration left = health.waitSince(firstFailureNanos, failure);
        if (!left.isPositive()) {
            throw giveUp(failure);
        }
        return left;
    }

    private StorageException giveUp(StorageException failure) {
        health.gaveUp(subject, answersAtFirstFailure, failure);
        checkGoing();
        return failure;
    }

    private void pause(Duration atMost, Duration atLeast) {
        long longest = Math.min(FIRST_PAUSE.toMillis() << Math.min(pauses++, 16), atMost.toMillis());
        // The jitter keeps requests that failed together from coming back together.
        long millis = ThreadLocalRandom.current().nextLong(longest / 2, longest + 1);
        sleep(Duration.ofMillis(Math.max(millis, atLeast.toMillis())));
    }

    private void sleep(Duration time) {
        try {
            for (long left = time.toMillis(); left > 0; left -= POLL_MILLIS) {
                Thread.sleep(Math.min(left, POLL_MILLIS));
                checkGoing();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        }
    }
}
