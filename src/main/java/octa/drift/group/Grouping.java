package octa.drift.group;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import octa.drift.model.ScannedFile;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Sorts files into variants: exactly first, and then joining groups that differ only in what inference left open. */
public final class Grouping {
    private Grouping() {}

    /** The files are in path order. The variants come largest first. */
    public static List<Group> of(List<ScannedFile> files, Run run) {
        List<Group> exact = exact(files);
        exact.sort(Group.RANK);
        boolean anyInferred = false;
        for (Group group : exact) {
            anyInferred |= group.shape().inferred();
        }
        return anyInferred ? joined(exact, run) : exact;
    }

    private static List<Group> exact(List<ScannedFile> files) {
        Map<Schema, List<ScannedFile>> bySchema = new LinkedHashMap<>();
        // The parts of one table share one Schema object, which spares hashing its columns for each of them.
        IdentityHashMap<Schema, List<ScannedFile>> byObject = new IdentityHashMap<>();
        for (ScannedFile file : files) {
            byObject.computeIfAbsent(file.schema(), schema -> bySchema.computeIfAbsent(schema, _ -> new ArrayList<>()))
                    .add(file);
        }
        List<Group> groups = new ArrayList<>();
        for (List<ScannedFile> equal : bySchema.values()) {
            groups.add(new Group(equal));
        }
        return groups;
    }

    private static List<Group> joined(List<Group> ranked, Run run) {
        Map<Integer, List<Group>> byNulls = new TreeMap<>();
        for (Group group : ranked) {
            byNulls.computeIfAbsent(nulls(group.sorted()), _ -> new ArrayList<>())
                    .add(group);
        }
        List<Group> placed = new ArrayList<>();
        Map<Struct, List<Group>> byTypes = new HashMap<>();
        Map<List<String>, List<Group>> byNames = new HashMap<>();
        byNulls.forEach((nulls, groups) -> {
            for (Group group : groups) {
                run.checkCancelled();
                List<String> names =
                        group.sorted().fields().stream().map(Column::name).toList();
                List<Group> sameNames = byNames.computeIfAbsent(names, _ -> new ArrayList<>());
                List<Group> sameTypes = byTypes.computeIfAbsent(group.sorted(), _ -> new ArrayList<>());
                // While no placed group has a Null, only the order can differ, and a look-up finds the candidates.
                Group home = largestAccepting(nulls == 0 ? sameTypes : sameNames, group);
                if (home == null) {
                    placed.add(group);
                    sameNames.add(group);
                    sameTypes.add(group);
                } else {
                    home.takeIn(group);
                }
            }
        });
        placed.forEach(Group::finish);
        placed.sort(Group.RANK);
        return placed;
    }

    private static @Nullable Group largestAccepting(List<Group> candidates, Group group) {
        Group best = null;
        for (Group candidate : candidates) {
            if ((best == null || Group.RANK.compare(candidate, best) < 0) && candidate.accepts(group)) {
                best = candidate;
            }
        }
        return best;
    }

    private static int nulls(DataType type) {
        return switch (type) {
            case Simple.NULL -> 1;
            case ListOf list -> nulls(list.element());
            case Struct struct ->
                struct.fields().stream().mapToInt(field -> nulls(field.type())).sum();
            default -> 0;
        };
    }
}
