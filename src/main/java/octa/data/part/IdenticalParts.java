package octa.data.part;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import octa.data.cell.SeededHash;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.format.FileSchema;
import octa.format.Value;
import octa.run.Run;
import octa.storage.io.RangeFile;

/**
 * Takes out the parts that both sides hold with the same bytes and partition, or as {@link CommonFiles}, since their rows cancel out.
 *
 * @param rest the parts that must be decoded, in their order
 * @param rows how many rows each side has in the parts that were taken out
 */
public record IdenticalParts(List<Part> rest, long rows) {
    /** The footers of different files nearly always differ, so a file is read whole only if its end has a match. */
    private static final int TAIL = 4 << 10;

    private record Likeness(long size, Map<String, Value> partition, List<PartColumn> columns) {}

    public static IdenticalParts find(List<Part> parts, SeededHash hash, Tasks tasks, Run run) {
        List<FilePart> plain = FilePart.among(parts).stream()
                .filter(part -> part.schema() instanceof FileSchema.Stored
                        && part.file().readsAsStored(part.schema().schema()))
                .toList();
        List<List<FilePart>> groups = split(
                List.of(plain),
                new Tasks(null),
                part -> Optional.of(new Likeness(part.size(), part.file().partition(), part.columns())));
        Map<FilePart, Long> counts = Collections.synchronizedMap(new IdentityHashMap<>());
        groups = split(
                groups,
                tasks,
                part -> quietly(() -> {
                    OptionalLong count = part.reader().rowCount(part.bytes());
                    count.ifPresent(rows -> counts.put(part, rows));
                    return count.isEmpty()
                            ? Optional.empty()
                            : Optional.of(hash(part.bytes(), Math.max(0, part.size() - TAIL), hash, run));
                }));
        groups = split(
                groups,
                tasks,
                part -> quietly(() -> {
                    var whole = hash(part.bytes(), 0, hash, run);
                    part.folder().verifyUnchanged(part.file().entry());
                    return Optional.of(whole);
                }));
        Set<Part> cancelled = Collections.newSetFromMap(new IdentityHashMap<>());
        long rows = 0;
        for (List<FilePart> group : groups) {
            Both<List<FilePart>> sides = Both.each(
                    side -> group.stream().filter(part -> part.side() == side).toList());
            int pairs = Math.min(sides.older().size(), sides.newer().size());
            sides.list().forEach(side -> cancelled.addAll(side.subList(0, pairs)));
            rows += pairs * Objects.requireNonNull(counts.get(group.getFirst()));
        }
        for (Part part : parts) {
            if (part instanceof CommonFiles.Unread common) {
                cancelled.add(common);
                rows += common.side() == Role.OLD ? common.rows() : 0;
            }
        }
        for (Part part : cancelled) {
            run.progress().filesDone(1);
            run.progress().bytesDone(part.size());
        }
        return new IdenticalParts(
                parts.stream().filter(part -> !cancelled.contains(part)).toList(), rows);
    }

    /** Of a file's bytes from {@code offset} on. */
    static HashValue128 hash(RangeFile file, long offset, SeededHash seeded, Run run) throws IOException {
        HashStream128 hash = seeded.stream();
        byte[] buffer = new byte[Math.clamp(file.size() - offset, 1, 256 << 10)];
        try (InputStream in = file.stream(offset)) {
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                run.checkCancelled();
                hash.putBytes(buffer, 0, length);
            }
        }
        return hash.get();
    }

    /** Divides each group by a trait, and keeps the groups that still have both sides. A part without the trait drops out. */
    private static <T> List<List<FilePart>> split(
            List<List<FilePart>> groups, Tasks tasks, Function<FilePart, Optional<T>> trait) {
        Iterator<Optional<T>> traits =
                tasks.map(groups.stream().flatMap(List::stream).toList(), trait).iterator();
        List<List<FilePart>> divided = new ArrayList<>();
        for (List<FilePart> group : groups) {
            Map<T, List<FilePart>> alike = new HashMap<>();
            for (FilePart part : group) {
                traits.next()
                        .ifPresent(found -> alike.computeIfAbsent(found, _ -> new ArrayList<>())
                                .add(part));
            }
            alike.values().stream()
                    .filter(some -> some.stream().map(FilePart::side).distinct().count() == 2)
                    .forEach(divided::add);
        }
        return divided;
    }

    /** A part that fails here is decoded like any other, which reports the failure. */
    private static <T> Optional<T> quietly(Omissions.Read<Optional<T>> read) {
        try {
            return read.call();
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
