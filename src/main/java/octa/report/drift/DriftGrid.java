package octa.report.drift;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import octa.drift.column.ColumnRules;
import octa.drift.explain.Alignment;
import octa.drift.model.Departure;
import octa.drift.model.TableDrift;
import octa.drift.model.Variant;
import octa.report.Budget;
import octa.report.Words;
import octa.report.document.Block;
import octa.report.document.Block.Head;
import octa.report.document.Items;
import octa.report.document.Text;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.Schema;

/** The page's grid of top-level columns by variants. The worst columns and variants come first. */
final class DriftGrid {
    private static final String TITLE = "Columns by variant";
    private static final int MAX_VARIANTS = 24;
    private static final int MAX_COLUMNS = 500;

    /** A longer type is a struct, and the marks in its cell say what differs. */
    private static final int MAX_TYPE_LENGTH = 120;

    private DriftGrid() {}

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
    static Block of(String id, TableDrift table, String reference, ColumnRules rules, List<List<Departure>> entries) {
        Schema expected = table.expected();
        if (expected == null) {
            return Block.section(id, TITLE);
        }
        List<Source> sources = new ArrayList<>();
        List<Integer> order = new ArrayList<>(DriftWords.worstFirst(entries));
        if (reference.isEmpty() && !order.isEmpty()) {
            order.remove(Integer.valueOf(0));
            order.addFirst(0);
        } else {
            sources.add(Source.of(head(reference.isEmpty() ? "Table" : reference, ""), expected, List.of()));
        }
        for (int i : Budget.first(MAX_VARIANTS, order)) {
            Variant variant = table.variants().get(i);
            Head head = head(
                    DriftWords.variantName(i),
                    " · " + Words.count(variant.files().size(), "file"));
            // A renamed column stands in the line of the expected one.
            sources.add(Source.of(head, Alignment.renamed(expected, variant.schema(), rules), entries.get(i)));
        }
        List<ColumnKey> keys = keys(expected, sources, table.drift());
        List<Head> heads = Stream.concat(
                        Stream.of(Head.of("Column")), sources.stream().map(Source::head))
                .toList();
        Items<List<Text>> rows = Items.of(
                "column",
                keys,
                key -> Stream.concat(
                                Stream.of(Text.name(key.name())),
                                sources.stream().map(source -> cell(source, key)))
                        .toList());
        String note = entries.size() > MAX_VARIANTS
                ? "These are the worst " + MAX_VARIANTS + " of " + Words.count(entries.size(), "variant") + "."
                : "";
        return Block.section(
                id, TITLE, new Block.Table(heads, rows.onPage(MAX_COLUMNS), Block.Layout.GRID), new Block.Note(note));
    }

    private static Head head(String name, String note) {
        return new Head(Text.join(new Text.Strong(Text.of(name)), Text.of(note)), 0, true);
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

    private static Text cell(Source source, ColumnKey key) {
        Column column = source.columns().get(key);
        String type = column == null ? "–" : column.type().toString();
        List<Text> parts = new ArrayList<>();
        parts.add(Text.name(
                type.length() > MAX_TYPE_LENGTH
                        ? type.substring(0, type.offsetByCodePoints(MAX_TYPE_LENGTH, -1)) + "…"
                        : type));
        for (Departure entry : source.entries().getOrDefault(key.name(), List.of())) {
            parts.add(new Text.Tag(
                    DriftWords.state(entry.severity()),
                    entry.column().equals(key.name())
                            ? ownMark(entry)
                            : entry.column() + ": " + DriftWords.change(entry)));
        }
        return new Text.Joined(parts);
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
