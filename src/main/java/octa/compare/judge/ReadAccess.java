package octa.compare.judge;

import java.util.concurrent.locks.ReentrantLock;
import octa.compare.side.Side;
import octa.content.ContentReader;
import octa.content.Reading;
import octa.run.Run;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** Shows, with one small read, that a side whose files are matched by checksum can be read at all. */
final class ReadAccess {
    private final Side side;
    private final Run run;
    private final ReentrantLock firstAttempt = new ReentrantLock();
    private volatile boolean attempted;
    private volatile boolean proven;

    ReadAccess(Side side, Run run) {
        this.side = side;
        this.run = run;
    }

    /** An archived object cannot be read by anyone, and gets a warning instead. */
    boolean needsProof(Entry file) {
        return !proven && side.needsDownload(file) && !side.isArchived(file);
    }

    /** Returns why the file cannot be read, or null. Until one read has worked, every file is tried. */
    @Nullable
    StorageException prove(Entry file, ContentReader reader) {
        if (!needsProof(file)) {
            return null;
        }
        // The other files wait for the first attempt, which nearly always answers for them.
        firstAttempt.lock();
        try {
            if (!attempted) {
                attempted = true;
                return probe(file, reader);
            }
        } finally {
            firstAttempt.unlock();
        }
        return proven ? null : probe(file, reader);
    }

    private @Nullable StorageException probe(Entry file, ContentReader reader) {
        if (!(reader.probe(side.source(file)) instanceof Reading.Failed failed)) {
            proven = true;
            return null;
        }
        if (failed.cause().code() != StorageException.Code.ARCHIVED) {
            return failed.cause();
        }
        run.warn(
                "archived",
                side.folder().nameOf(file.path()) + " matches by checksum, but is archived and cannot be read");
        return null;
    }
}
