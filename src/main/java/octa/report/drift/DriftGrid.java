package octa.report.drift;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import octa.drift.column.ColumnRules;
import octa.drift.explain.Alignment;
import octa.drift.model.Departure;
import octa.drift.model.TableDrift;
import octa.drift.model.Variant;
import octa.error.Printable;
import octa.report.Words;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.Schema;

/** The page's grid of top-level columns by variants. The worst columns and variants come first. */
@RegisterForReflection
public record DriftGrid(List<Head> heads, List<Line> lines, String note) {
    private static final int MAX_VARIANTS = 24;
    private static final int MAX_COLUMNS = 500;

    /** A longer type is a struct, and the marks in its cell say what differs. */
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
            return new Source(
                    head,
                    ColumnKey.index(schema.columns()),
                    entries.stream().collect(Collectors.groupingBy(DriftGrid::topLevel)));
        }
    }

    /** {@code reference} heads the expected columns. If it is empty they are the largest variant's, which then leads. */
    static DriftGrid of(TableDrift table, String reference, ColumnRules rules, List<List<Departure>> entries) {
        Schema expected = table.expected();
        if (expected == null) {
            return new DriftGrid(List.of(), List.of(), "");
        }
        List<Source> sources = new ArrayList<>();
        List<Integer> order = new ArrayList<>(DriftWords.worstFirst(entries));
        if (reference.isEmpty() && !order.isEmpty()) {
            order.remove(Integer.valueOf(0));
            order.addFirst(0);
        } else {
            sources.add(Source.of(new Head(reference.isEmpty() ? "Table" : reference, ""), expected, List.of()));
        }
        for (int i : PayloadCaps.first(MAX_VARIANTS, order)) {
            Variant variant = table.variants().get(i);
            var head = new Head(
                    DriftWords.variantName(i), Words.count(variant.files().size(), "file"));
            // A renamed column stands in the line of the expected one.
            sources.add(Source.of(head, Alignment.renamed(expected, variant.schema(), rules), entries.get(i)));
        }
        List<ColumnKey> keys = keys(expected, sources, table.drift());
        var note = new StringJoiner(" ");
        if (entries.size() > MAX_VARIANTS) {
            note.add("These are the worst " + MAX_VARIANTS + " of " + Words.count(entries.size(), "variant") + ".");
        }
        if (keys.size() > MAX_COLUMNS) {
            note.add("These are the first " + MAX_COLUMNS + " of " + Words.count(keys.size(), "column") + ".");
        }
        List<Line> lines = keys.stream()
                .limit(MAX_COLUMNS)
                .map(key -> new Line(
                        Printable.of(key.name()),
                        sources.stream().map(source -> cell(source, key)).toList()))
                .toList();
        return new DriftGrid(sources.stream().map(Source::head).toList(), lines, note.toString());
    }

    /** The columns that drift, in the order of the changes, and then the others in their own order. */
    private static List<ColumnKey> keys(Schema expected, List<Source> sources, List<Departure> worstFirst) {
        Set<ColumnKey> keys =
                new LinkedHashSet<>(ColumnKey.index(expected.columns()).keySet());
        sources.forEach(source -> keys.addAll(source.columns().keySet()));
        Map<String, Integer> rank = new HashMap<>();
        worstFirst.stream()
                .filter(entry -> entry.path() != null)
                .forEach(entry -> rank.putIfAbsent(topLevel(entry), rank.size()));
        return keys.stream()
                .sorted(Comparator.comparingInt(key -> rank.getOrDefault(key.name(), rank.size())))
                .toList();
    }

    private static String topLevel(Departure entry) {
        return Objects.requireNonNull(entry.path()).topLevel();
    }

    private static Cell cell(Source source, ColumnKey key) {
        List<Mark> marks = new ArrayList<>();
        for (Departure entry : source.entries().getOrDefault(key.name(), List.of())) {
            boolean own = entry.column().equals(key.name());
            marks.add(new Mark(
                    entry.severity().id(),
                    own ? ownMark(entry) : Printable.of(entry.column()) + ": " + DriftWords.change(entry)));
        }
        Column column = source.columns().get(key);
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
            default -> DriftWords.change(entry);
        };
    }
}
