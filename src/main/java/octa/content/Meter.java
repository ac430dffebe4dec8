package octa.content;

import java.util.concurrent.atomic.AtomicLong;
import octa.run.Run;

/** Counts the bytes read for one job, and stops the job when its call is cancelled. */
final class Meter {
    private final Run run;
    private final AtomicLong downloaded;
    private final AtomicLong bytes = new AtomicLong();

    /** {@code downloaded} is shared by the jobs of a queue. */
    Meter(Run run, AtomicLong downloaded) {
        this.run = run;
        this.downloaded = downloaded;
    }

    void read(Source source, int count) {
        checkCancelled();
        bytes.addAndGet(count);
        if (source.folder().needsDownload()) {
            downloaded.addAndGet(count);
        }
        run.progress().bytesDone(count);
    }

    void checkCancelled() {
        run.checkCancelled();
    }

    long bytes() {
        return bytes.get();
    }
}
