package octa.data.part;

import java.io.IOException;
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
import octa.data.model.Both;
import octa.format.FileSchema;
import octa.format.Value;
import octa.run.Run;
import octa.schema.Schema;

/**
 * Takes out the parts that both sides hold with the same bytes and partition, since their rows cancel out.
 *
 * @param rest the parts that must be decoded, in their order
 * @param rows how many rows each side has in the parts that were taken out
 */
public record IdenticalParts(List<Part> rest, long rows) {
    /** The footers of different files nearly always differ, so a file is read whole only if its end has a match. */
    private static final int TAIL = 4 << 10;

    private record Likeness(long size, Map<String, Value> partition, Schema columns) {}

    public static IdenticalParts find(List<Part> parts, SeededHash hash, Tasks tasks, Run run) {
        List<Part> plain = parts.stream()
                .filter(part -> part.schema() instanceof FileSchema.Stored
                        && part.file().readsAsStored(part.schema().schema()))
                .toList();
        List<List<Part>> groups = split(
                List.of(plain),
                new Tasks(null),
                part -> Optional.of(new Likeness(part.size(), part.file().partition(), part.columns())));
        Map<Part, Long> counts = Collections.synchronizedMap(new IdentityHashMap<>());
        groups = split(
                groups,
                tasks,
                part -> quietly(() -> {
                    OptionalLong count = part.reader().rowCount(part.file().open());
                    count.ifPresent(rows -> counts.put(part, rows));
                    return count.isEmpty()
                            ? Optional.empty()
                            : Optional.of(hash.of(part.file().open(), Math.max(0, part.size() - TAIL), run));
                }));
        groups = split(
                groups,
                tasks,
                part -> quietly(() -> {
                    var whole = hash.of(part.file().open(), 0, run);
                    part.folder().verifyUnchanged(part.file().entry());
                    return Optional.of(whole);
                }));
        Set<Part> cancelled = Collections.newSetFromMap(new IdentityHashMap<>());
        long rows = 0;
        for (List<Part> group : groups) {
            Both<List<Part>> sides = Both.each(
                    side -> group.stream().filter(part -> part.side() == side).toList());
            int pairs = Math.min(sides.older().size(), sides.newer().size());
            sides.list().forEach(side -> cancelled.addAll(side.subList(0, pairs)));
            rows += pairs * Objects.requireNonNull(counts.get(group.getFirst()));
        }
        for (Part part : cancelled) {
            run.progress().filesDone(1);
            run.progress().bytesDone(part.size());
        }
        return new IdenticalParts(
                parts.stream().filter(part -> !cancelled.contains(part)).toList(), rows);
    }

    /** Divides each group by a trait, and keeps the groups that still have both sides. A part without the trait drops out. */
    private static <T> List<List<Part>> split(List<List<Part>> groups, Tasks tasks, Function<Part, Optional<T>> trait) {
        Iterator<Optional<T>> traits =
                tasks.map(groups.stream().flatMap(List::stream).toList(), trait).iterator();
        List<List<Part>> divided = new ArrayList<>();
        for (List<Part> group : groups) {
            Map<T, List<Part>> alike = new HashMap<>();
            for (Part part : group) {
                traits.next()
                        .ifPresent(found -> alike.computeIfAbsent(found, _ -> new ArrayList<>())
                                .add(part));
            }
            alike.values().stream()
                    .filter(some -> some.stream().map(Part::side).distinct().count() == 2)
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
