package octa.data.column;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import octa.data.model.Role;
import octa.format.FileSchema;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** A column, or something inside one, with all that its types and the rules say before any row is read. */
public final class ColumnNode {
    private final int id;
    private final String path;
    private final List<ColumnSource> sources;
    private final NodeRules rules;
    private final Set<ValueKind> stored = EnumSet.noneOf(ValueKind.class);

    final Map<String, ColumnNode> fields = new HashMap<>();
    final Set<String> ignoredFields = new HashSet<>();
    final Map<String, OneSided> oneSidedFields = new HashMap<>();
    final List<ColumnNode> children = new ArrayList<>();

    @Nullable
    ColumnNode element;

    @Nullable
    ColumnNode key;

    @Nullable
    ColumnNode value;

    boolean objectsAreMaps;
    boolean namesRepeat;

    ColumnNode(int id, String path, Collection<ColumnSource> sources, NodeRules rules) {
        this.id = id;
        this.path = path;
        this.sources = List.copyOf(sources);
        this.rules = rules;
        for (ColumnSource source : sources) {
            ValueKind kind = ValueKind.of(source.type());
            if (kind != null && source.isStored()) {
                stored.add(kind);
            }
        }
    }

    /** Its place among all the nodes of its plan. */
    public int id() {
        return id;
    }

    public String path() {
        return path;
    }

    public List<ColumnSource> sources() {
        return sources;
    }

    public NodeRules rules() {
        return rules;
    }

    /** The kind that the rules or a stored type give it. Null if its text must show that. */
    public @Nullable ValueKind declaredKind() {
        return switch (rules.type()) {
            case TEXT -> ValueKind.TEXT;
            case NUMBER ->
                stored.stream().filter(ValueKind::isNumber).findFirst().orElse(ValueKind.EXACT_NUMBER);
            case BOOLEAN -> ValueKind.BOOLEAN;
            case DATE, TIMESTAMP -> ValueKind.TIMESTAMP;
            case null ->
                sources.stream().anyMatch(source -> source.note() == FileSchema.Note.JSON)
                        ? ValueKind.JSON
                        : stored.stream().findFirst().orElse(null);
        };
    }

    public boolean isNested() {
        return sources.stream()
                .map(ColumnSource::type)
                .anyMatch(type -> type instanceof DataType.Struct
                        || type instanceof DataType.MapOf
                        || Types.element(type) != null);
    }

    /** Whether it holds lengths of time, which have no spelling that writers agree on. */
    public boolean holdsSpans() {
        return sources.stream()
                .map(ColumnSource::type)
                .anyMatch(type -> type instanceof DataType.Duration
                        || type == Simple.INTERVAL_DAY_TIME
                        || type == Simple.INTERVAL_YEAR_MONTH
                        || type == Simple.INTERVAL_MONTH_DAY_NANO);
    }

    boolean has(Role side, Predicate<ColumnSource> test) {
        return sources.stream().anyMatch(source -> source.side() == side && test.test(source));
    }

    /** This node and all inside it. */
    public Stream<ColumnNode> tree() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(ColumnNode::tree));
    }

    /** Whether a struct's field is left out. One that only this side has notes that it holds a value. */
    public boolean drops(String field, boolean isNull) {
        OneSided lone = oneSidedFields.get(field);
        if (lone != null && !isNull) {
            lone.noteValue();
        }
        return lone != null || ignoredFields.contains(field);
    }

    /** Each of these is null for a value that no type foretold, such as an object in a JSON column of several kinds. */
    public @Nullable ColumnNode field(String name) {
        return fields.get(name);
    }

    public @Nullable ColumnNode element() {
        return element;
    }

    public @Nullable ColumnNode key() {
        return key;
    }

    public @Nullable ColumnNode value() {
        return value;
    }

    public boolean objectsAreMaps() {
        return objectsAreMaps;
    }

    public boolean namesRepeat() {
        return namesRepeat;
    }
}
