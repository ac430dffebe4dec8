package octa.drift.explain;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import octa.drift.column.ColumnPairing;
import octa.drift.column.ColumnPath;
import octa.drift.column.KnownColumns;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.Typed;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** The types that some schemas have at one path. Deeper paths are indexed when they are first asked for. */
final class TypeIndex {
    private final Set<Typed> types = new LinkedHashSet<>();
    private final boolean foldCase;
    private final ColumnPath spelled;
    private @Nullable Map<ColumnKey, TypeIndex> children;
    private boolean promoted;
    private @Nullable DataType common;

    private TypeIndex(boolean foldCase, ColumnPath spelled) {
        this.foldCase = foldCase;
        this.spelled = spelled;
    }

    static TypeIndex of(List<KnownColumns> shapes, boolean foldCase) {
        var root = new TypeIndex(foldCase, ColumnPath.ROOT);
        shapes.forEach(shape -> root.types.add(shape.root()));
        return root;
    }

    static TypeIndex of(Collection<Typed> types) {
        var root = new TypeIndex(false, ColumnPath.ROOT);
        root.types.addAll(types);
        return root;
    }

    Optional<TypeIndex> at(ColumnPath path) {
        TypeIndex node = this;
        for (ColumnKey step : path.steps()) {
            node = node.children().get(new ColumnKey(form(step.name()), step.repeat()));
            if (node == null) {
                return Optional.empty();
            }
        }
        return Optional.of(node);
    }

    /** This path as the first of the schemas spells it. */
    ColumnPath spelled() {
        return spelled;
    }

    /** Whether anything is known of the type, which is not so for an inferred column without a value. */
    boolean isKnown() {
        return types.stream().anyMatch(typed -> !typed.inferred() || typed.type() != DataType.Simple.NULL);
    }

    boolean hasCommonType() {
        return commonType().isPresent();
    }

    Optional<DataType> commonType() {
        if (!promoted) {
            common = CommonTypes.of(types).orElse(null);
            promoted = true;
        }
        return Optional.ofNullable(common);
    }

    /** True if the common type is in nanoseconds, and some file has a coarser unit with a longer range. */
    boolean widensToNanoseconds() {
        return commonType().filter(CommonTypes::holdsNanoseconds).isPresent()
                && types.stream()
                        .map(Typed::type)
                        .anyMatch(type -> type != DataType.Simple.NULL && !CommonTypes.holdsNanoseconds(type));
    }

    /** The fields or the element inside, in the order first seen. */
    Collection<TypeIndex> parts() {
        return children().values();
    }

    private Map<ColumnKey, TypeIndex> children() {
        if (children == null) {
            Map<ColumnKey, TypeIndex> index = new LinkedHashMap<>();
            for (Typed typed : types) {
                DataType element = Types.element(typed.type());
                List<Column> parts = element == null
                        ? Objects.requireNonNullElse(Types.fields(typed.type()), List.of())
                        : List.of(new Column(ColumnPath.ELEMENT.name(), element));
                ColumnKey.index(parts, this::form).forEach((key, part) -> {
                    var step = new ColumnKey(part.name(), key.repeat());
                    index.computeIfAbsent(key, _ -> new TypeIndex(foldCase, spelled.then(step)))
                            .types
                            .add(typed.with(part.type()));
                });
            }
            children = index;
        }
        return children;
    }

    private String form(String name) {
        return foldCase ? ColumnPairing.fold(name) : name;
    }
}
