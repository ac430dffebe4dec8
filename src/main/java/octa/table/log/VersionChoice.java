package octa.table.log;

import com.google.common.primitives.Longs;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import octa.error.OctaException;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * Which version of a table to read.
 *
 * @param logFile the name of a file in the log folder, which stands for the table as it was then; null for the newest
 * @param version a number, the name of a tag or a branch, or a time, as the user wrote it; null for the current one
 */
public record VersionChoice(
        @Nullable String logFile, @Nullable String version) {
    public static final VersionChoice CURRENT = new VersionChoice(null, null);

    public VersionChoice {
        if (version != null && version.isBlank()) {
            throw new OctaException("a version is empty; give a number, a tag, a branch or a time");
        }
    }

    public boolean isCurrent() {
        return logFile == null && version == null;
    }

    public Optional<Long> number() {
        return Optional.ofNullable(version).map(Longs::tryParse);
    }

    /** A time without an offset is in UTC, and a date is its first moment. */
    public Optional<Instant> time() {
        if (version == null) {
            return Optional.empty();
        }
        String iso = version.indexOf(':') < 0 ? version + "T00:00" : version.replaceFirst(" ", "T");
        try {
            return Optional.of(
                    DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(iso, Instant::from));
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    /** {@code known} says what the table has instead. */
    public StorageException absent(String known) {
        return new StorageException(
                StorageException.Code.NOT_FOUND,
                "the table has no version " + (time().isPresent() ? "at " + time().get() : "'" + version + "'") + "; "
                        + known);
    }
}
