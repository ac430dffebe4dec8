package octa.drift.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import octa.drift.column.ColumnPairing;
import octa.drift.column.ColumnPath;
import octa.drift.column.KnownColumns;
import octa.drift.explain.Differences.Difference;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Example;
import octa.drift.model.Departure.Kind;
import octa.drift.model.ScannedFile;
import octa.drift.model.Severity;
import octa.drift.model.Variant;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.Schema;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** Gathers the variants' differences into one entry per column, kind and found type. */
public final class Explanation {
    private record Key(ColumnPath path, Kind kind, @Nullable String found) {}

    private record Sighting(int variant, Difference difference) {}

    private final List<Variant> variants;
    private final Expectation expected;
    private final Examples examples;
    private final Run run;
    private final Map<Key, List<Sighting>> sightings = new LinkedHashMap<>();

    /** The expected columns, and each variant's under the expected names. */
    private final List<KnownColumns> shapes = new ArrayList<>();

    private final TypeIndex types;

    public Explanation(List<Variant> variants, Expectation expected, boolean ignoreCase, Run run) {
        this.variants = variants;
        this.expected = expected;
        this.examples = new Examples(ignoreCase);
        this.run = run;
        if (expected.source() != Expectation.Source.MAJORITY) {
            shapes.add(expected.columns());
        }
        Set<String> possibleRenames = new HashSet<>();
        Map<ColumnPath, ColumnPath> addedAs = new HashMap<>();
        for (int i = 0; i < variants.size(); i++) {
            run.checkCancelled();
            Variant variant = variants.get(i);
            shapes.add(variant.shape().with(Alignment.renamed(expected.schema(), variant.schema(), expected.rules())));
            var differences = new Differences(expected, variant.shape());
            for (Difference difference : withRenamesOfAdded(differences.all(), addedAs)) {
                var key = new Key(difference.path(), difference.kind(), difference.found());
                sightings.computeIfAbsent(key, _ -> new ArrayList<>()).add(new Sighting(i, difference));
            }
            for (String doubt : differences.possibleRenames()) {
                if (possibleRenames.add(doubt)) {
                    run.warn("possible-rename", variant.files().getFirst() + ": " + doubt);
                }
            }
        }
        this.types = TypeIndex.of(shapes, false);
    }

    /** Two variants may add one column under two spellings. {@code addedAs} remembers the first. */
    private static List<Difference> withRenamesOfAdded(List<Difference> own, Map<ColumnPath, ColumnPath> addedAs) {
        List<Difference> added =
                own.stream().filter(change -> change.kind() == Kind.ADDED).toList();
        Set<ColumnPath> paths =
                new HashSet<>(added.stream().map(Difference::path).toList());
        List<Difference> all = new ArrayList<>(own);
        for (Difference change : added) {
            String name = change.path().name();
            ColumnPath letters = change.path().parent().then(new ColumnKey(ColumnPairing.letters(name), 0));
            ColumnPath first = addedAs.computeIfAbsent(letters, _ -> change.path());
            if (!paths.contains(first) && !first.name().equalsIgnoreCase(name)) {
                all.add(new Difference(first, change.foundPath(), Kind.RENAMED, Severity.BREAKING, first.name(), name));
            }
        }
        return all;
    }

    public List<Departure> departures() {
        return sightings.values().stream().map(this::departure).toList();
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
                if (difference.kind() == Kind.CASE || difference.kind() == Kind.RENAMED) {
                    drifting.add(difference.foundPath().topLevel());
                }
            }
        }
        return Stream.concat(variants.stream().map(Variant::schema), Stream.of(expected.schema()))
                .flatMap(schema -> schema.columns().stream())
                .map(Column::name)
                .filter(drifting::remove)
                .toList();
    }

    /** The columns that hold every file, if there are such. Warns where that takes nanoseconds. */
    public @Nullable Schema unified() {
        if (sightings.isEmpty() && expected.rules().items().isEmpty()) {
            return expected.schema();
        }
        List<Column> columns = types.commonType().map(Types::fields).orElse(null);
        if (columns == null) {
            return null;
        }
        warnOfNanoseconds(types);
        return new Schema(columns);
    }

    private void warnOfNanoseconds(TypeIndex column) {
        if (!column.parts().isEmpty()) {
            column.parts().forEach(this::warnOfNanoseconds);
        } else if (column.widensToNanoseconds()) {
            run.warn(
                    "nanosecond-range",
                    column.spelled() + " is unified as " + column.commonType().orElseThrow()
                            + ", whose range is narrower: nanoseconds span only 292 years either way, from 1677 to 2262,"
                            + " so a date such as 9999-12-31 overflows");
        }
    }

    private Departure departure(List<Sighting> seen) {
        Difference first = seen.getFirst().difference();
        boolean conflict = first.kind() != Kind.ORDER
                && types.at(first.path()).filter(all -> !all.hasCommonType()).isPresent();
        Severity severity = conflict || expected.source() == Expectation.Source.TABLE
                ? Severity.BREAKING
                : seen.stream()
                        .map(sighting -> sighting.difference().severity())
                        .max(Comparator.naturalOrder())
                        .orElseThrow();
        List<Integer> indexes = seen.stream().map(Sighting::variant).distinct().toList();
        var extent = new Departure.Extent(
                indexes,
                indexes.stream().mapToInt(i -> variants.get(i).files().size()).sum(),
                null,
                indexes.stream()
                        .map(i -> variants.get(i).firstModified())
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null));
        return new Departure(
                first.path().toString(),
                first.path(),
                first.kind(),
                severity,
                first.expected(),
                first.found(),
                extent,
                example(seen));
    }

    private Example example(List<Sighting> seen) {
        ScannedFile file = null;
        Difference shown = seen.getFirst().difference();
        for (Sighting sighting : seen) {
            ScannedFile candidate = examples.firstShowing(variants.get(sighting.variant()), sighting.difference());
            if (file == null || ScannedFile.PATH_ORDER.compare(candidate, file) < 0) {
                file = candidate;
                shown = sighting.difference();
            }
        }
        Example own = examples.in(Objects.requireNonNull(file), shown);
        return own.evidence() == null && expected.source() == Expectation.Source.MAJORITY
                ? examples.amongExpected(variants.getFirst(), shown).orElse(own)
                : own;
    }
}
