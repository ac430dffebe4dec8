package octa.drift.model;

import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import octa.drift.column.KnownColumns;
import octa.schema.Schema;
import octa.storage.model.Entry;
import org.jspecify.annotations.Nullable;

/**
 * The files that share one set of columns, in path order. A time is null if the storage gave none.
 *
 * @param files the names of the {@code members}
 */
public record Variant(
        List<ScannedFile> members,
        List<String> files,
        KnownColumns shape,
        TextFormat format,
        @Nullable Instant firstModified,
        @Nullable Instant lastModified) {
    public static Variant of(List<ScannedFile> members, KnownColumns shape) {
        var times = new LongSummaryStatistics();
        for (ScannedFile file : members) {
            if (file.entry().modifiedNanos() != Entry.UNKNOWN_TIME) {
                times.accept(file.entry().modifiedNanos());
            }
        }
        boolean timed = times.getCount() > 0;
        return new Variant(
                members,
                members.stream().map(ScannedFile::name).toList(),
                shape,
                TextFormat.of(members.stream().map(file -> TextFormat.of(file.read(), file.schema()))),
                timed ? Instant.ofEpochSecond(0, times.getMin()) : null,
                timed ? Instant.ofEpochSecond(0, times.getMax()) : null);
    }

    public Schema schema() {
        return shape.schema();
    }
}
