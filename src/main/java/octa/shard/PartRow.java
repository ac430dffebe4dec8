package octa.shard;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import octa.compare.model.Continuation;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.storage.listing.Listing;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** A {@link Row} as a part holds it: all that a report shows, and nothing that could read a file. */
@RegisterForReflection
record PartRow(
        String path,
        List<PartCopy> copies,

        @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonSetter(nulls = Nulls.SET)
        boolean byChecksum,

        @JsonSetter(nulls = Nulls.SET) @Nullable String missingFolder,
        @JsonSetter(nulls = Nulls.SET) @Nullable Long checkedMillis) {
    /** Absent if it has neither a file nor a failure. With only a failure, it lies under that gap. */
    record PartCopy(
            @JsonSetter(nulls = Nulls.SET) @Nullable Listed file,
            @JsonSetter(nulls = Nulls.SET) @Nullable Compared compared,
            @JsonSetter(nulls = Nulls.SET) @Nullable Failure failure) {}

    /** {@code spelling} is null if it is the row's path. {@code via} is where a link led. */
    record Listed(
            @JsonSetter(nulls = Nulls.SET) @Nullable String spelling,
            long size,
            long modifiedNanos,
            @JsonSetter(nulls = Nulls.SET) @Nullable String link,
            @JsonSetter(nulls = Nulls.SET) @Nullable String via) {}

    record Compared(
            long size,
            int group,
            @JsonSetter(nulls = Nulls.SET) @Nullable String hash) {}

    record Failure(String path, StorageException.Code code, String reason) {}

    static PartRow of(Row row) {
        EntryPath folder = row.missingFolder();
        Instant checked = row.checkedEarlier();
        return new PartRow(
                Continuation.of(row.path()),
                row.copies().stream().map(copy -> copyOf(copy, row.path())).toList(),
                row.byChecksum(),
                folder == null ? null : Continuation.of(folder),
                checked == null ? null : checked.toEpochMilli());
    }

    private static PartCopy copyOf(Copy copy, EntryPath path) {
        return switch (copy) {
            case Copy.Absent _ -> new PartCopy(null, null, null);
            case Copy.Unknown(Listing.Gap gap) -> new PartCopy(null, null, failure(gap.path(), gap.cause()));
            case Copy.Unread(Entry file) -> new PartCopy(listed(file, path), null, null);
            case Copy.Checked it ->
                new PartCopy(listed(it.entry(), path), new Compared(it.size(), it.group(), it.hash()), null);
            case Copy.Unreadable it -> new PartCopy(listed(it.entry(), path), null, failure(path, it.cause()));
        };
    }

    private static Listed listed(Entry file, EntryPath path) {
        CanonicalLocation place = file.resolved();
        return new Listed(
                file.path().equals(path) ? null : Continuation.of(file.path()),
                file.size(),
                file.modifiedNanos(),
                file.content() instanceof Content.Link link ? link.target() : null,
                place == null ? null : place.path());
    }

    private static Failure failure(EntryPath path, StorageException cause) {
        return new Failure(Continuation.of(path), cause.code(), cause.reason());
    }

    boolean fits(int sides) {
        return copies.size() == sides
                && copies.stream().allMatch(copy -> copy.compared() == null || copy.file() != null);
    }

    Row row() {
        List<Copy> restored = copies.stream().map(this::restore).toList();
        return new Row(
                Continuation.parse(path),
                Row.statusOf(restored),
                restored,
                byChecksum,
                missingFolder == null ? null : Continuation.parse(missingFolder),
                checkedMillis == null ? null : Instant.ofEpochMilli(checkedMillis));
    }

    private Copy restore(PartCopy copy) {
        Failure failure = copy.failure();
        Listed file = copy.file();
        Compared compared = copy.compared();
        if (failure != null) {
            var cause = new StorageException(failure.code(), failure.reason());
            return file == null
                    ? new Copy.Unknown(new Listing.Gap(Continuation.parse(failure.path()), cause))
                    : new Copy.Unreadable(entry(file), cause);
        }
        if (compared != null) {
            return new Copy.Checked(entry(requireNonNull(file)), compared.size(), compared.group(), compared.hash());
        }
        return file == null ? Copy.ABSENT : new Copy.Unread(entry(file));
    }

    private Entry entry(Listed file) {
        return new Entry(
                Continuation.parse(requireNonNullElse(file.spelling(), path)),
                file.size(),
                file.modifiedNanos(),
                null,
                List.of(),
                file.link() == null ? new Content.Digest(List.of()) : new Content.Link(file.link()),
                Entry.UNKNOWN_TIME,
                file.via() == null ? null : new CanonicalLocation("", file.via()));
    }
}
