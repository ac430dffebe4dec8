package octa.drift.group;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import octa.drift.model.ScannedFile;
import octa.drift.model.Variant;
import octa.run.Run;
import octa.schema.DataType;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.Schema;

/** Sorts files into variants: exactly first, and then joining groups that differ only in what inference left open. */
public final class Grouping {
    private Grouping() {}

    /** The files are in path order. The variants come largest first. */
    public static List<Variant> of(List<ScannedFile> files, Run run) {
        List<Group> exact = exact(files);
        exact.sort(Group.RANK);
        boolean anyInferred = false;
        for (Group group : exact) {
            anyInferred |= group.shape().inferred();
        }
        return (anyInferred ? joined(exact, run) : exact)
                .stream().map(Group::toVariant).toList();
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

    /** Groups with fewer empty columns are placed first, so that the vaguer ones join them. */
    private static List<Group> joined(List<Group> ranked, Run run) {
        Map<List<String>, List<Group>> byNames = new HashMap<>();
        for (Group group : ranked) {
            byNames.computeIfAbsent(GroupIndex.names(group.sorted().fields()), _ -> new ArrayList<>())
                    .add(group);
        }
        List<Group> placed = new ArrayList<>();
        for (List<Group> sameNames : byNames.values()) {
            if (sameNames.size() == 1) {
                placed.addAll(sameNames);
                continue;
            }
            Map<Integer, List<Group>> byNulls = new TreeMap<>();
            for (Group group : sameNames) {
                byNulls.computeIfAbsent(nulls(group.shape().root().type()), _ -> new ArrayList<>())
                        .add(group);
            }
            var index = new GroupIndex();
            for (List<Group> groups : byNulls.values()) {
                for (Group group : groups) {
                    run.checkCancelled();
                    index.place(group);
                }
            }
            placed.addAll(index.variants());
        }
        placed.sort(Group.RANK);
        return placed;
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
