package octa.drift.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import octa.drift.explain.Differences.Difference;
import octa.drift.group.Group;
import octa.drift.model.ColumnPath;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Kind;
import octa.drift.model.KnownColumns;
import octa.drift.model.ScannedFile;
import octa.drift.model.Severity;
import octa.format.FileSchema;
import octa.format.FileSchema.Evidence;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Promotion;
import octa.schema.Schema;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** Gathers the variants' differences into one entry per column, kind and found type. */
public final class Explanation {
    private record Key(ColumnPath path, Kind kind, @Nullable String found) {}

    private record Sighting(int variant, Difference difference) {}

    private final List<Group> variants;
    private final List<KnownColumns> shapes = new ArrayList<>();
    private final boolean ignoreCase;
    private final KnownColumns expected;
    private final Map<Key, List<Sighting>> sightings = new LinkedHashMap<>();
    private final IdentityHashMap<Schema, TypeIndex> ownTypes = new IdentityHashMap<>();

    /** There is at least one variant. */
    public Explanation(List<Group> variants, @Nullable KnownColumns baseline, boolean ignoreCase, Run run) {
        this.variants = variants;
        this.ignoreCase = ignoreCase;
        if (baseline != null) {
            shapes.add(baseline);
        }
        for (Group variant : variants) {
            shapes.add(variant.shape());
        }
        // An expected column that is empty takes its type from the largest variant that has values in it.
        KnownColumns standard = shapes.getFirst();
        for (KnownColumns shape : shapes.subList(1, shapes.size())) {
            standard = standard.completedBy(shape);
        }
        this.expected = standard;
        for (int i = 0; i < variants.size(); i++) {
            run.checkCancelled();
            for (Difference difference :
                    Differences.between(expected, variants.get(i).shape(), baseline != null)) {
                var key = new Key(difference.path(), difference.kind(), difference.found());
                sightings.computeIfAbsent(key, _ -> new ArrayList<>()).add(new Sighting(i, difference));
            }
        }
    }

    public Schema expected() {
        return expected.schema();
    }

    public List<Departure> departures() {
        List<Departure> departures = new ArrayList<>();
        if (!sightings.isEmpty()) {
            TypeIndex all = TypeIndex.of(shapes, false);
            sightings.values().forEach(seen -> departures.add(departure(seen, all)));
        }
        return departures;
    }

    /** Top-level names, in the order first seen across the variants, and then the baseline's own. */
    public List<String> driftingColumns() {
        Set<String> drifting = new HashSet<>();
        for (List<Sighting> seen : sightings.values()) {
            for (Sighting sighting : seen) {
                Difference difference = sighting.difference();
                if (difference.kind() != Kind.ORDER) {
                    drifting.add(difference.path().topLevel());
                }
                if (difference.kind() == Kind.CASE) {
                    drifting.add(difference.foundPath().topLevel());
                }
            }
        }
        List<Column> columns = new ArrayList<>();
        for (Group variant : variants) {
            columns.addAll(variant.shape().schema().columns());
        }
        columns.addAll(expected.schema().columns());
        List<String> names = new ArrayList<>();
        for (Column column : columns) {
            if (drifting.remove(column.name())) {
                names.add(column.name());
            }
        }
        return names;
    }

    @Nullable
    public Schema unified() {
        if (sightings.isEmpty()) {
            return expected.schema();
        }
        return Promotion.common(shapes.stream().map(KnownColumns::root).toList())
                .map(Types::fields)
                .map(Schema::new)
                .orElse(null);
    }

    private Departure departure(List<Sighting> seen, TypeIndex all) {
        Difference first = seen.getFirst().difference();
        boolean conflict = first.kind() != Kind.ORDER
                && all.at(first.path()).filter(types -> !types.hasCommonType()).isPresent();
        Severity severity = conflict ? Severity.BREAKING : Severity.COSMETIC;
        int fileCount = 0;
        ScannedFile example = null;
        Difference shown = first;
        for (Sighting sighting : seen) {
            Group variant = variants.get(sighting.variant());
            Difference difference = sighting.difference();
            severity = difference.severity().isAtLeast(severity) ? difference.severity() : severity;
            fileCount += variant.files().size();
            ScannedFile candidate = firstShowing(variant, difference);
            if (example == null || ScannedFile.PATH_ORDER.compare(candidate, example) < 0) {
                example = candidate;
                shown = difference;
            }
        }
        Objects.requireNonNull(example);
        return new Departure(
                first.path().toString(),
                first.path().topLevel(),
                first.kind(),
                severity,
                first.expected(),
                first.found(),
                seen.stream().map(Sighting::variant).toList(),
                fileCount,
                example.name(),
                evidence(example, shown));
    }

    /** Passes over files that do not show the difference, because the column is empty or their keys have no order. */
    private ScannedFile firstShowing(Group variant, Difference difference) {
        for (ScannedFile file : variant.files()) {
            boolean shows = switch (difference.kind()) {
                case ORDER ->
                    difference.path().steps().size() == 1
                            ? file.shape().ordered()
                            : !file.shape().inferred();
                case TYPE ->
                    !file.shape().inferred()
                            || ownType(file, difference)
                                    .filter(TypeIndex::isKnown)
                                    .isPresent();
                case ADDED, MISSING, CASE -> !file.shape().inferred() || hasParent(file, difference);
                case PARTITION -> true;
            };
            if (shows) {
                return file;
            }
        }
        return variant.files().getFirst();
    }

    private boolean hasParent(ScannedFile file, Difference difference) {
        var parent = new ColumnPath(difference
                .foundPath()
                .steps()
                .subList(0, difference.path().steps().size() - 1));
        return parent.steps().isEmpty()
                || ownTypes(file).at(parent).filter(TypeIndex::isKnown).isPresent();
    }

    private @Nullable Evidence evidence(ScannedFile example, Difference difference) {
        DataType wanted = difference.expectedType();
        if (wanted == null || !(example.read() instanceof FileSchema.Inferred text)) {
            return null;
        }
        return ownType(example, difference)
                .flatMap(own -> text.values().firstMisfit(own.spelled().names(), wanted))
                .orElse(null);
    }

    private Optional<TypeIndex> ownType(ScannedFile file, Difference difference) {
        return ownTypes(file).at(difference.foundPath());
    }

    /** The types and names as the file's reader found them. */
    private TypeIndex ownTypes(ScannedFile file) {
        return ownTypes.computeIfAbsent(
                file.read().schema(), _ -> TypeIndex.of(List.of(KnownColumns.of(file.read())), ignoreCase));
    }
}
