package octa.content;

import java.util.concurrent.atomic.AtomicLong;
import octa.run.Run;

/** Counts the bytes read for one job, and stops the job when its call is cancelled. */
final class Meter {
    private final Run run;
    private final AtomicLong bytes = new AtomicLong();

    Meter(Run run) {
        this.run = run;
    }

    void read(int count) {
        checkCancelled();
        bytes.addAndGet(count);
        run.progress().bytesDone(count);
    }

    void checkCancelled() {
        run.checkCancelled();
    }

    long bytes() {
        return bytes.get();
    }
}
