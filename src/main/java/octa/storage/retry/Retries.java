package octa.storage.retry;

import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import octa.config.Settings;
import octa.error.OctaException;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * Every request of one folder in one call goes through here. A passing failure is tried again after a growing pause, and
 * a server that fails file after file ends the call. A local folder goes straight through.
 */
public final class Retries {
    public interface Attempt<T> {
        T make() throws StorageException;
    }

    private static final int FAILURES_IN_A_ROW = 20;
    private static final long FIRST_PAUSE_MILLIS = 200;
    private static final long POLL_MILLIS = 50;

    private final Location location;
    private final boolean local;
    private final Settings.Network network;
    private final Run run;

    /** Goes up whenever the server shows that it works. */
    private final AtomicLong answers = new AtomicLong();
    /** The files and folders that have failed for good since {@code answers} was {@code failedAtAnswers}. */
    private final Set<Object> failed = new HashSet<>();

    private long failedAtAnswers;
    private volatile @Nullable StorageException fatal;

    public Retries(Location location, Settings.Network network, Run run) {
        this.location = location;
        this.local = location.isLocal();
        this.network = network;
        this.run = run;
    }

    /** A request to the server, such as for a page of a listing. */
    public <T> T call(Attempt<T> attempt) throws StorageException {
        T result = repeat(attempt, attempt);
        answered();
        return result;
    }

    /** A question about one file. Its success says nothing of the server, since it may need no request. */
    public <T> T ask(Entry entry, Attempt<T> attempt) throws StorageException {
        return repeat(entry.path(), attempt);
    }

    public InputStream read(Content.Bytes bytes, Entry entry, long offset, long length) throws StorageException {
        long known = length == Content.TO_END && entry.hasSize() ? entry.size() - offset : length;
        if (local) {
            run.checkCancelled();
            return bytes.open(entry, offset, known);
        }
        return new ResumingStream(bytes, entry, offset, known, new Tries(entry.path()));
    }

    private <T> T repeat(Object subject, Attempt<T> attempt) throws StorageException {
        if (local) {
            run.checkCancelled();
            return attempt.make();
        }
        var tries = new Tries(subject);
        while (true) {
            tries.checkGoing();
            try {
                return attempt.make();
            } catch (StorageException e) {
                tries.pauseAfter(e);
            }
        }
    }

    private void answered() {
        answers.incrementAndGet();
    }

    private synchronized void gaveUp(Object subject, long answersAtFirstFailure, StorageException cause) {
        // A file that failed while others were being read is at fault itself, however late it gives up.
        if (answers.get() != answersAtFirstFailure) {
            return;
        }
        if (failedAtAnswers != answersAtFirstFailure) {
            failedAtAnswers = answersAtFirstFailure;
            failed.clear();
        }
        failed.add(subject);
        if (failed.size() >= FAILURES_IN_A_ROW) {
            fatal = cause;
        }
    }

    /** The attempts at one file or folder. */
    final class Tries {
        private final Object subject;
        private int failures;
        private long answersAtFirstFailure;

        private Tries(Object subject) {
            this.subject = subject;
        }

        /** Bytes arrived, so a long read may outlive any number of resets. */
        void progressed() {
            failures = 0;
            answered();
        }

        void checkGoing() {
            run.checkCancelled();
            StorageException cause = fatal;
            if (cause != null) {
                throw new OctaException(
                        location + ": stopped after " + FAILURES_IN_A_ROW + " files in a row failed: " + cause.reason(),
                        cause);
            }
        }

        /** Returns when it is time to try again, and throws the failure if there is no point. */
        void pauseAfter(StorageException failure) throws StorageException {
            checkGoing();
            StorageException.Code code = failure.code();
            boolean passing = code == StorageException.Code.UNREACHABLE || code == StorageException.Code.UNAVAILABLE;
            if (!passing && code != StorageException.Code.LOGIN_REFUSED) {
                answered();
                throw failure;
            }
            if (failures++ == 0) {
                answersAtFirstFailure = answers.get();
            }
            if (!passing || failures > network.retries()) {
                gaveUp(subject, answersAtFirstFailure, failure);
                checkGoing();
                throw failure;
            }
            long longest = Math.min(
                    FIRST_PAUSE_MILLIS << Math.min(failures - 1, 16),
                    network.timeout().toMillis());
            // The jitter keeps requests that failed together from coming back together.
            sleep(ThreadLocalRandom.current().nextLong(longest / 2, longest + 1));
        }

        private void sleep(long millis) {
            try {
                for (long left = millis; left > 0; left -= POLL_MILLIS) {
                    Thread.sleep(Math.min(left, POLL_MILLIS));
                    checkGoing();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancelledException();
            }
        }
    }
}
