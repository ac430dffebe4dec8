package octa.storage.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A listed file. Millions are held at once, so it has no field that it can do without.
 *
 * @param size in bytes, or {@link #UNKNOWN_SIZE}
 * @param modifiedNanos since the epoch, or {@link #UNKNOWN_TIME}
 * @param version what a read is pinned to (an ETag, a generation), where the service has one
 * @param checksums those that came with the listing
 */
public record Entry(
        EntryPath path,
        long size,
        long modifiedNanos,
        @Nullable String version,
        List<Checksum> checksums,
        Content content) {
    public static final long UNKNOWN_SIZE = -1;
    public static final long UNKNOWN_TIME = Long.MIN_VALUE;

    /** A time as {@code modifiedNanos}; unknown if there is none, or it lies outside the years 1678 to 2261. */
    public static long nanos(@Nullable Instant time) {
        if (time == null || Math.abs(time.getEpochSecond()) >= Long.MAX_VALUE / 1_000_000_000L) {
            return UNKNOWN_TIME;
        }
        return time.getEpochSecond() * 1_000_000_000L + time.getNano();
    }

    public boolean hasSize() {
        return size != UNKNOWN_SIZE;
    }

    public Optional<Instant> modified() {
        return modifiedNanos == UNKNOWN_TIME ? Optional.empty() : Optional.of(Instant.ofEpochSecond(0, modifiedNanos));
    }
}
