package octa.data.column;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.data.part.PartColumn;
import octa.data.rule.Condition;
import octa.data.rule.Rules;
import octa.format.FileSchema;
import octa.schema.ColumnKey;

/** The columns of one pair of tables, paired by the rules. */
public final class ColumnPlan {
    /** A column that the rules need, and a side that lacks it. */
    public record Missing(String column, Role side, boolean isKey) {}

    /** A column that only one side has. It is read to learn whether it holds values, and whether they are another's. */
    public record Watched(PlanColumn column, OneSided lone) {}

    private final Rules rules;
    private final NodeBuilder builder;
    private final Map<String, String> oldNames = new HashMap<>();
    private final Map<ColumnKey, Set<ColumnSource>> sources = new LinkedHashMap<>();
    private final Map<ColumnKey, String> labels = new HashMap<>();
    private final Map<ColumnKey, PlanColumn> built = new HashMap<>();
    private final List<PlanColumn> compared = new ArrayList<>();
    private final List<Watched> watched = new ArrayList<>();
    private final Map<Condition, PlanColumn> filters = new LinkedHashMap<>();
    private final List<Missing> missing = new ArrayList<>();
    private final Both<List<String>> rowNumbers = Both.each(_ -> new ArrayList<>());
    private final int keyCount;

    /** {@code layouts} has each different list of columns among a side's parts. */
    public ColumnPlan(Both<Set<List<PartColumn>>> layouts, Rules rules) {
        this.rules = rules;
        this.builder = new NodeBuilder(rules);
        rules.renames().forEach((older, newer) -> {
            if (has(layouts.older(), older) && has(layouts.newer(), newer)) {
                oldNames.put(rules.fold(newer), rules.fold(older));
            }
        });
        for (Role side : Role.values()) {
            // JSON without a record shows no columns, and so disagrees with none.
            Set<List<PartColumn>> own = layouts.get(side);
            boolean blank = !own.isEmpty() && own.stream().allMatch(List::isEmpty);
            layouts.get(blank ? side.other() : side)
                    .forEach(columns -> add(side, blank ? side.other() : side, columns));
        }
        List<ColumnKey> key = rules.key().stream().map(this::keyOf).distinct().toList();
        rules.key().forEach(name -> require(name, true));
        if (missing.isEmpty()) {
            key.forEach(column -> compared.add(column(column, NodeRules.NONE)));
        }
        keyCount = compared.size();
        Both<Boolean> omitsNulls = layouts.map(side -> side.stream()
                        .flatMap(List::stream)
                        .allMatch(column -> column.writing() == PartColumn.Writing.JSON
                                || column.writing() == PartColumn.Writing.FOLDER)
                && side.stream().flatMap(List::stream).anyMatch(column -> column.writing() == PartColumn.Writing.JSON));
        sources.forEach((column, found) -> place(column, found, omitsNulls));

        for (Condition condition : rules.where()) {
            if (sources.containsKey(keyOf(condition.column())) && require(condition.column(), false)) {
                filters.put(condition, column(keyOf(condition.column()), builder.general()));
            }
        }
    }

    private boolean has(Set<List<PartColumn>> layouts, String name) {
        return layouts.stream()
                .flatMap(List::stream)
                .anyMatch(column -> rules.fold(column.name()).equals(rules.fold(name)));
    }

    private void add(Role side, Role namedBy, List<PartColumn> columns) {
        places(namedBy, columns).forEach((key, place) -> {
            PartColumn column = columns.get(place);
            boolean displaced = key.repeat() < 0;
            labels.putIfAbsent(
                    key,
                    column.name()
                            + (displaced ? " (in NEW)" : key.repeat() > 0 ? " (" + (key.repeat() + 1) + ")" : ""));
            sources.computeIfAbsent(key, _ -> new LinkedHashSet<>())
                    .add(new ColumnSource(side, column.type(), column.writing(), column.note()));
        });
    }

    /** The place of each of a part's columns, by the key that pairs it with the other side's. */
    public Map<ColumnKey, Integer> places(Role side, List<PartColumn> columns) {
        Map<ColumnKey, Integer> places = LinkedHashMap.newLinkedHashMap(columns.size());
        Map<String, Integer> counts = new HashMap<>();
        for (PartColumn column : columns) {
            String name = rules.fold(column.name());
            int repeat = counts.merge(name, 1, Integer::sum) - 1;
            if (side == Role.NEW && oldNames.containsKey(name)) {
                name = oldNames.get(name);
            } else if (side == Role.NEW && oldNames.containsValue(name)) {
                // A renamed column has taken this name.
                repeat = -1 - repeat;
            }
            places.put(new ColumnKey(name, repeat), places.size());
        }
        return places;
    }

    private ColumnKey keyOf(String name) {
        return new ColumnKey(rules.fold(name), 0);
    }

    private boolean require(String name, boolean isKey) {
        Set<ColumnSource> found = sources.get(keyOf(name));
        Role only = found == null ? Role.NEW : ColumnSource.onlySide(found);
        if (only != null) {
            missing.add(new Missing(name, only.other(), isKey));
        }
        return only == null;
    }

    private void place(ColumnKey column, Set<ColumnSource> found, Both<Boolean> omitsNulls) {
        String label = Objects.requireNonNull(labels.get(column));
        boolean ignored = builder.ignores(label) || builder.ignores(column.name());
        boolean chosen = builder.names(rules.columns(), label);
        if (built.containsKey(column) || ignored || (!chosen && !rules.columns().isEmpty())) {
            return;
        }
        if (!chosen && found.stream().allMatch(source -> source.note() == FileSchema.Note.ROW_NUMBERS)) {
            found.stream()
                    .map(ColumnSource::side)
                    .distinct()
                    .forEach(side -> rowNumbers.get(side).add(label));
            return;
        }
        Role only = ColumnSource.onlySide(found);
        if (only == null) {
            compared.add(column(column, builder.general()));
        } else {
            watched.add(new Watched(
                    column(column, NodeRules.NONE), builder.onlyIn(only, label, omitsNulls.get(only.other()))));
        }
    }

    private PlanColumn column(ColumnKey key, NodeRules general) {
        return built.computeIfAbsent(
                key,
                _ -> new PlanColumn(
                        key,
                        builder.node(
                                Objects.requireNonNull(labels.get(key)),
                                Objects.requireNonNull(sources.get(key)),
                                general)));
    }

    public Rules rules() {
        return rules;
    }

    /** The columns that both sides have, with the key's first. */
    public List<PlanColumn> compared() {
        return compared;
    }

    /** 0 if rows are matched whole. */
    public int keyCount() {
        return keyCount;
    }

    public List<Watched> watched() {
        return watched;
    }

    /** The conditions on columns that this table has. */
    public Map<Condition, PlanColumn> filters() {
        return filters;
    }

    public List<Missing> missing() {
        return missing;
    }

    /** By their ids. The first is for values that no type foretold. */
    public List<ColumnNode> nodes() {
        return builder.nodes;
    }

    /** Whether a name in the rules is that of a column or a field here. A renamed column needs both of its names. */
    public boolean knows(String name) {
        return rules.renames().containsKey(name)
                ? oldNames.containsValue(rules.fold(name))
                : builder.paths.contains(rules.fold(name));
    }

    /** Whether the sides have columns, and the rules leave out all of them. */
    public boolean ignoresAll() {
        return !sources.isEmpty() && compared.isEmpty() && watched.isEmpty();
    }

    /** The columns that were left out because they only number the rows. */
    public Both<List<String>> rowNumbers() {
        return rowNumbers;
    }

    /** Columns, and fields of structs as {@code address.zip}. Known once every row has been read. */
    public Both<List<String>> onlyIn() {
        return Both.each(side -> builder.oneSided.stream()
                .filter(lone -> lone.side() == side && lone.isADifference())
                .map(OneSided::path)
                .toList());
    }
}
