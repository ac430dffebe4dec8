package octa.storage.model;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A listed file.
 *
 * @param size in bytes, or {@link #UNKNOWN_SIZE}
 * @param modifiedNanos since the epoch, or {@link #UNKNOWN_TIME}
 * @param version what a read is pinned to (an ETag, a generation, or on a disk the device and inode), if anything
 * @param checksums those that came with the listing
 * @param changedNanos when the file or its metadata last changed, which no program can set; or {@link #UNKNOWN_TIME}
 * @param resolved where the file really is, if it was reached through a link
 */
public record Entry(
        EntryPath path,
        long size,
        long modifiedNanos,
        @Nullable String version,
        List<Checksum> checksums,
        Content content,
        long changedNanos,
        @Nullable CanonicalLocation resolved) {
    public static final long UNKNOWN_SIZE = -1;
    public static final long UNKNOWN_TIME = Long.MIN_VALUE;

    public Entry(
            EntryPath path,
            long size,
            long modifiedNanos,
            @Nullable String version,
            List<Checksum> checksums,
            Content content) {
        this(path, size, modifiedNanos, version, checksums, content, UNKNOWN_TIME, null);
    }

    /** Equal for two listings of one file, under whichever name its server was reached. */
    public List<?> state() {
        return Arrays.asList(path, size, modifiedNanos, version);
    }

    /** A time as {@code modifiedNanos}; unknown if there is none, or it lies outside the years 1678 to 2261. */
    public static long nanos(@Nullable Instant time) {
        return time == null ? UNKNOWN_TIME : nanos(time.getEpochSecond(), time.getNano());
    }

    public static long nanos(long epochSecond, int nano) {
        return Math.abs(epochSecond) >= Long.MAX_VALUE / 1_000_000_000L
                ? UNKNOWN_TIME
                : epochSecond * 1_000_000_000L + nano;
    }

    /** This file, as reached through a link that ends at {@code place}. */
    public Entry reachedAt(CanonicalLocation place) {
        return new Entry(path, size, modifiedNanos, version, checksums, content, changedNanos, place);
    }

    /** This file under another path. Its content must not depend on the path. */
    public Entry at(EntryPath other) {
        return new Entry(other, size, modifiedNanos, version, checksums, content, changedNanos, resolved);
    }

    public boolean viaLink() {
        return resolved != null;
    }

    /** Whether links lead from both to one file, so that neither is a copy. Hard links count as copies. */
    public boolean isSameFileAs(Entry other) {
        return resolved != null && resolved.equals(other.resolved);
    }

    public boolean hasSize() {
        return size != UNKNOWN_SIZE;
    }

    public Optional<Instant> modified() {
        return modifiedNanos == UNKNOWN_TIME ? Optional.empty() : Optional.of(Instant.ofEpochSecond(0, modifiedNanos));
    }
}
