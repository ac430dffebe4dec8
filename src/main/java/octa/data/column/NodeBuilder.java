package octa.data.column;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import octa.data.cell.ValueText;
import octa.data.model.Role;
import octa.data.part.PartColumn;
import octa.data.rule.CellType;
import octa.data.rule.Rules;
import octa.data.rule.Tolerance;
import octa.error.OctaException;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** Builds the nodes of one plan, and keeps what it finds on the way. */
final class NodeBuilder {
    final List<ColumnNode> nodes = new ArrayList<>();
    final List<OneSided> oneSided = new ArrayList<>();

    /** Every column and field that was met, as {@link Rules#fold} gives it. */
    final Set<String> paths = new HashSet<>();

    private final Rules rules;

    NodeBuilder(Rules rules) {
        this.rules = rules;
        var text = new ColumnSource(Role.OLD, Simple.UTF8, PartColumn.Writing.STORED, null);
        nodes.add(new ColumnNode(0, "", List.of(text), NodeRules.NONE));
    }

    /** The rules for a column that none names. */
    NodeRules general() {
        return new NodeRules(
                false,
                false,
                null,
                rules.tolerances().stream()
                        .filter(tolerance -> tolerance.column() == null)
                        .toList());
    }

    boolean ignores(String path) {
        paths.add(rules.fold(path));
        return names(rules.ignoreColumns(), path);
    }

    boolean names(Collection<String> names, String path) {
        return names.stream().anyMatch(name -> rules.fold(name).equals(rules.fold(path)));
    }

    OneSided onlyIn(Role side, String path, boolean mayBeOmitted) {
        oneSided.add(new OneSided(side, path, mayBeOmitted));
        return oneSided.getLast();
    }

    ColumnNode node(String path, Collection<ColumnSource> sources, NodeRules outer) {
        var node = new ColumnNode(nodes.size(), path, sources, rulesOf(path, sources, outer));
        nodes.add(node);
        checkTolerances(node);
        if (node.declaredKind() == ValueKind.JSON) {
            return node;
        }
        Set<ColumnSource> elements = new LinkedHashSet<>();
        List<ColumnSource> objects = new ArrayList<>();
        for (ColumnSource source : sources) {
            DataType item = Types.element(source.type());
            if (item != null) {
                elements.add(source.inner(item));
            } else if (fields(source.type()) != null || source.type() instanceof DataType.MapOf) {
                objects.add(source);
            }
        }
        if (!elements.isEmpty()) {
            node.element = child(node, "[]", elements, node.rules());
        }
        if (!objects.isEmpty()) {
            planObjects(node, objects);
        }
        return node;
    }

    private ColumnNode child(ColumnNode parent, String step, Set<ColumnSource> sources, NodeRules outer) {
        parent.children.add(node(parent.path() + step, sources, outer));
        return parent.children.getLast();
    }

    private NodeRules rulesOf(String path, Collection<ColumnSource> sources, NodeRules outer) {
        boolean binary = sources.stream().anyMatch(source -> ValueText.isBinary(source.type()))
                && sources.stream()
                        .noneMatch(source -> source.isStored() && ValueKind.of(source.type()) == ValueKind.TEXT);
        Predicate<List<String>> covers = names -> names(names, path) || (!binary && names.contains(Rules.EVERY_COLUMN));
        List<Tolerance> named = rules.tolerances().stream()
                .filter(tolerance -> tolerance.column() != null && names(List.of(tolerance.column()), path))
                .toList();
        CellType type = outer.type();
        for (var stated : rules.types().entrySet()) {
            type = names(List.of(stated.getKey()), path) ? stated.getValue() : type;
        }
        return new NodeRules(
                names(rules.trim(), path) || (!binary && outer.trims()) || covers.test(rules.trim()),
                names(rules.foldCase(), path) || (!binary && outer.foldsCase()) || covers.test(rules.foldCase()),
                type,
                named.isEmpty() ? outer.tolerances() : named);
    }

    /** A tolerance of the wrong measure would accept nothing, and the user would not learn why. */
    private void checkTolerances(ColumnNode node) {
        ValueKind kind = node.declaredKind();
        for (Tolerance tolerance : node.rules().tolerances()) {
            boolean time = kind == ValueKind.TIMESTAMP || kind == ValueKind.TIME;
            if (tolerance.column() != null
                    && names(List.of(tolerance.column()), node.path())
                    && kind != null
                    && (tolerance.measure() == Tolerance.Measure.DURATION ? !time : !kind.isNumber())) {
                throw new OctaException("tolerance " + tolerance + ": " + node.path() + " holds "
                        + (time
                                ? "times, so expected a duration such as 1ms"
                                : kind.isNumber()
                                        ? "numbers, so expected a number"
                                        : "no numbers or times; --type (types) reads text as one"));
            }
        }
    }

    /** A union's value is an object with one field, that of its member. */
    private static @Nullable List<Column> fields(DataType type) {
        return type instanceof DataType.Union union ? union.members() : Types.fields(type);
    }

    /** JSON writes a struct and a map alike, so its objects are whichever the other files have. */
    private void planObjects(ColumnNode node, List<ColumnSource> objects) {
        boolean maps = objects.stream().anyMatch(source -> source.type() instanceof DataType.MapOf);
        node.objectsAreMaps =
                maps && objects.stream().noneMatch(source -> source.isStored() && fields(source.type()) != null);
        Set<ColumnSource> keys = new LinkedHashSet<>();
        Set<ColumnSource> values = new LinkedHashSet<>();
        Map<String, Set<ColumnSource>> byName = new LinkedHashMap<>();
        for (ColumnSource source : objects) {
            List<Column> columns = fields(source.type());
            if (source.type() instanceof DataType.MapOf map) {
                keys.add(source.inner(map.key()));
                values.add(source.inner(map.value()));
            } else if (columns != null) {
                node.namesRepeat |= columns.stream()
                                .map(column -> rules.fold(column.name()))
                                .distinct()
                                .count()
                        < columns.size();
                for (Column column : columns) {
                    (node.objectsAreMaps
                                    ? values
                                    : byName.computeIfAbsent(rules.fold(column.name()), _ -> new LinkedHashSet<>()))
                            .add(source.inner(column.type()));
                }
            }
        }
        if (maps) {
            node.key = child(node, ".key", keys, node.rules().exactly());
            node.value = child(node, ".value", values, node.rules());
        }
        // A column of several kinds can hold fields that its type does not show.
        boolean allKnown = !maps
                && ColumnSource.onlySide(objects) == null
                && objects.stream().noneMatch(source -> source.type() instanceof DataType.Union)
                && node.sources().stream().noneMatch(source -> !source.isStored() && source.type() == Simple.UTF8);
        byName.forEach((name, sources) -> {
            Role only = allKnown ? ColumnSource.onlySide(sources) : null;
            String path = node.path() + "." + name;
            if (ignores(path)) {
                node.ignoredFields.add(name);
            } else if (only != null) {
                node.oneSidedFields.put(name, onlyIn(only, path, !node.has(only.other(), ColumnSource::isStored)));
            } else {
                node.fields.put(name, child(node, "." + name, sources, node.rules()));
            }
        });
    }
}
