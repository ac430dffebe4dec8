package octa.report.drift;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import octa.drift.model.Departure;
import octa.drift.model.Departure.Kind;
import octa.drift.model.DriftResult;
import octa.drift.model.Variant;
import octa.error.Printable;
import octa.report.Words;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.Schema;

/** The page's grid of top-level columns by variants, with each departure marked in its cell. */
@RegisterForReflection
public record DriftGrid(List<Head> heads, List<Line> lines, String note) {
    private static final int MAX_VARIANTS = 24;
    private static final int MAX_COLUMNS = 500;

    /** A longer type is a struct, whose departures the marks name. */
    private static final int MAX_TYPE_LENGTH = 120;

    @RegisterForReflection
    public record Head(String name, String note) {}

    @RegisterForReflection
    public record Line(String column, List<Cell> cells) {}

    @RegisterForReflection
    public record Cell(String type, List<Mark> marks) {}

    @RegisterForReflection
    public record Mark(String severity, String text) {}

    /** One column of the grid. */
    private record Source(Head head, Map<ColumnKey, Column> columns, Map<String, List<Departure>> entries) {
        static Source of(Head head, Schema schema, List<Departure> entries) {
            Map<String, List<Departure>> byColumn =
                    entries.stream().collect(Collectors.groupingBy(entry -> Objects.requireNonNull(entry.topLevel())));
            return new Source(head, ColumnKey.index(schema.columns()), byColumn);
        }
    }

    static DriftGrid of(DriftResult result, List<List<Departure>> entries) {
        if (result.expected() == null) {
            return new DriftGrid(List.of(), List.of(), "");
        }
        List<Source> sources = new ArrayList<>();
        if (result.baseline() != null) {
            sources.add(Source.of(new Head("Baseline", ""), result.expected(), List.of()));
        }
        for (int i = 0; i < Math.min(entries.size(), MAX_VARIANTS); i++) {
            Variant variant = result.variants().get(i);
            var head = new Head(
                    DriftWords.variantName(i), Words.count(variant.files().size(), "file"));
            sources.add(Source.of(head, variant.schema(), entries.get(i)));
        }
        List<ColumnKey> keys = keys(result.expected(), sources);
        var note = new StringJoiner(" ");
        if (entries.size() > MAX_VARIANTS) {
            note.add("These are the largest " + MAX_VARIANTS + " of " + Words.count(entries.size(), "variant") + ".");
        }
        if (keys.size() > MAX_COLUMNS) {
            note.add("These are " + MAX_COLUMNS + " of " + Words.count(keys.size(), "column")
                    + ", those that drift first.");
            Set<String> drifting = Set.copyOf(result.driftingColumns());
            keys.sort(Comparator.comparing(key -> !drifting.contains(key.name())));
        }
        List<Line> lines = keys.stream()
                .limit(MAX_COLUMNS)
                .map(key -> new Line(
                        Printable.of(key.name()),
                        sources.stream().map(source -> cell(source, key)).toList()))
                .toList();
        return new DriftGrid(sources.stream().map(Source::head).toList(), lines, note.toString());
    }

    /** The expected columns, then the added ones. A column in another case stands in the line of the expected one. */
    private static List<ColumnKey> keys(Schema expected, List<Source> sources) {
        Set<ColumnKey> keys =
                new LinkedHashSet<>(ColumnKey.index(expected.columns()).keySet());
        for (Source source : sources) {
            source.columns().keySet().stream()
                    .filter(key -> source.entries().containsKey(key.name()))
                    .forEach(keys::add);
        }
        return new ArrayList<>(keys);
    }

    private static Cell cell(Source source, ColumnKey key) {
        List<Departure> entries = source.entries().getOrDefault(key.name(), List.of());
        Column column = source.columns().get(key);
        List<Mark> marks = new ArrayList<>();
        for (Departure entry : entries) {
            boolean own = entry.column().equals(key.name());
            if (own && entry.kind() == Kind.CASE) {
                column = source.columns().get(new ColumnKey(Objects.requireNonNull(entry.found()), 0));
            }
            marks.add(new Mark(
                    entry.severity().id(),
                    own ? ownMark(entry) : Printable.of(entry.column()) + ": " + DriftWords.change(entry)));
        }
        String type = column == null ? "–" : Printable.of(column.type().toString());
        return new Cell(
                type.length() > MAX_TYPE_LENGTH
                        ? type.substring(0, type.offsetByCodePoints(MAX_TYPE_LENGTH, -1)) + "…"
                        : type,
                marks);
    }

    /** The cell already shows the type. */
    private static String ownMark(Departure entry) {
        return switch (entry.kind()) {
            case TYPE -> entry.severity().id() + " type change";
            case ADDED, MISSING -> entry.kind().id();
            case ORDER, CASE, PARTITION -> DriftWords.change(entry);
        };
    }
}
