package octa.run;

import java.util.concurrent.atomic.AtomicLong;

/** Counters that workers add to and that a progress display samples. */
public final class Progress {
    /** The totals are 0 until the listing is done. */
    public record Sample(long listed, long filesDone, long filesTotal, long bytesDone, long bytesTotal) {}

    private final AtomicLong listed = new AtomicLong();
    private final AtomicLong filesDone = new AtomicLong();
    private final AtomicLong bytesDone = new AtomicLong();
    private volatile long filesTotal;
    private volatile long bytesTotal;

    public void listed(long files) {
        listed.addAndGet(files);
    }

    public void expect(long files, long bytes) {
        filesTotal = files;
        bytesTotal = bytes;
    }

    public void filesDone(long files) {
        filesDone.addAndGet(files);
    }

    public void bytesDone(long bytes) {
        bytesDone.addAndGet(bytes);
    }

    public Sample sample() {
        return new Sample(listed.get(), filesDone.get(), filesTotal, bytesDone.get(), bytesTotal);
    }
}
