package octa.storage.retry;

import java.io.InputStream;
import octa.config.Settings;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.Location;
import octa.storage.model.StorageException;

/**
 * Every request of one folder in one call goes through here. A transient error is retried after a growing pause, an
 * outage is waited out, and a server that fails file after file ends the call. A local folder is never retried.
 */
public final class Retries {
    public interface Attempt<T> {
        T make() throws StorageException;
    }

    private final Location location;
    private final boolean neverRetries;
    private final Settings.Network network;
    private final Run run;
    private final ServerHealth health;

    public Retries(Location location, Settings.Network network, Run run) {
        this.location = location;
        this.neverRetries = location.isLocal();
        this.network = network;
        this.run = run;
        this.health = new ServerHealth(location, network.patience());
        run.progress().watch(health::outage);
    }

    /** Something that may need the server, such as a page of a listing. */
    public <T> T call(Attempt<T> attempt) throws StorageException {
        T result = repeat(attempt, attempt);
        health.answered();
        return result;
    }

    /**
     * As {@link #call}, for a request that always goes to the server and is harmless to repeat. Once one has succeeded,
     * the address is known to be right and the server is worth waiting for.
     */
    public <T> T contact(Attempt<T> attempt) throws StorageException {
        T result = call(attempt);
        health.rememberRequest(attempt);
        return result;
    }

    /** A question about one file. Its success says nothing of the server, since it may need no request. */
    public <T> T ask(Entry entry, Attempt<T> attempt) throws StorageException {
        return repeat(entry.path(), attempt);
    }

    public InputStream read(Content.Bytes bytes, Entry entry, long offset, long length) throws StorageException {
        long known = length == Content.TO_END && entry.hasSize() ? entry.size() - offset : length;
        if (neverRetries) {
            run.checkCancelled();
            return bytes.open(entry, offset, known);
        }
        return new ResumingStream(bytes, entry, offset, known, new Tries(entry.path(), health, network, run));
    }

    /** What to throw when a failure ends the call. */
    public OctaException fatal(StorageException cause) {
        String message = location + ": " + cause.reason();
        return !neverRetries && health.hasAnswered() && Tries.isTransient(cause)
                ? new ServerLostException(message, cause)
                : new OctaException(message, cause);
    }

    private <T> T repeat(Object subject, Attempt<T> attempt) throws StorageException {
        if (neverRetries) {
            run.checkCancelled();
            return attempt.make();
        }
        return new Tries(subject, health, network, run).repeat(attempt);
    }
}
