package octa.backend.sftp;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import octa.run.CancelledException;
import octa.storage.model.StorageException;

/** Waiting for another thread's result, with its failure as one's own. */
final class Futures {
    private Futures() {}

    static <T> T get(Future<T> future, long nanos) throws StorageException, TimeoutException {
        try {
            return future.get(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException();
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                // Many threads may share one failure, and each may add to its own.
                case StorageException shared -> throw new StorageException(shared.code(), shared.reason(), shared);
                case RuntimeException failure -> throw failure;
                case null, default -> throw new IllegalStateException(e);
            }
        }
    }
}
