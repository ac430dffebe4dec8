package octa.storage.retry;

import octa.error.OctaException;
import octa.storage.model.StorageException;

/** Ends a call whose server answered at first and then failed, as opposed to one that was given a wrong location. */
public final class ServerLostException extends OctaException {
    private static final long serialVersionUID = 1L;

    ServerLostException(String message, StorageException cause) {
        super(message, cause);
    }
}
