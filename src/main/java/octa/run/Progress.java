package octa.run;

import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Counters that workers add to and that a progress display samples. */
public final class Progress {
    /** The totals are 0 until the listing is done. */
    public record Sample(long listed, long filesDone, long filesTotal, long bytesDone, long bytesTotal) {
        /** Opening a file takes about as long as reading this much of one. */
        private static final double BYTES_PER_FILE = 32 << 10;

        /** How much of the work is done, from 0 to 1. */
        public double fraction() {
            double total = bytesTotal + filesTotal * BYTES_PER_FILE;
            return total == 0 ? 0 : Math.clamp((bytesDone + filesDone * BYTES_PER_FILE) / total, 0, 1);
        }
    }

    /**
     * A server that has stopped answering, or asks for fewer requests, and is being waited for.
     *
     * @param patience how long the wait may last in all
     */
    public record Outage(String location, String reason, Duration waited, Duration patience) {}

    private final Set<Supplier<Optional<Outage>>> servers = ConcurrentHashMap.newKeySet();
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

    /** Registers a server whose outages are to be shown. */
    public void watch(Supplier<Optional<Outage>> server) {
        servers.add(server);
    }

    /** The longest outage that is going on. */
    public Optional<Outage> outage() {
        return servers.stream().flatMap(server -> server.get().stream()).max(Comparator.comparing(Outage::waited));
    }

    public Sample sample() {
        return new Sample(listed.get(), filesDone.get(), filesTotal, bytesDone.get(), bytesTotal);
    }
}
