package octa.storage;

import java.io.InputStream;
import octa.config.Settings;
import octa.run.Run;

/** Every request of one folder in one call goes through here. */
final class Retries {
    interface Attempt<T> {
        T make() throws StorageException;
    }

    private final Settings.Network network;
    private final Run run;

    Retries(Location location, Settings.Network network, Run run) {
        this.network = location.isLocal() ? new Settings.Network(network.timeout(), 0) : network;
        this.run = run;
    }

    <T> T call(Attempt<T> attempt) throws StorageException {
        for (int retry = 0; ; retry++) {
            run.checkCancelled();
            try {
                return attempt.make();
            } catch (StorageException e) {
                if (retry == network.retries() || e.code() != StorageException.Code.UNREACHABLE) {
                    throw e;
                }
            }
        }
    }

    InputStream read(Content.Bytes bytes, Entry entry, long offset, long length) throws StorageException {
        return call(() -> bytes.open(entry, offset, length));
    }
}
