package octa.data.cell;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import octa.data.model.Role;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** How the values of one column, or of something inside one, are compared. It follows from the types on both sides. */
final class CellRule {
    /** For a value that no type foretold, such as an object in a JSON column of several kinds. */
    private static final CellRule AS_TEXT = new CellRule();

    private final Set<ValueKind> stored = EnumSet.noneOf(ValueKind.class);
    private final Set<ValueKind> inferred = EnumSet.noneOf(ValueKind.class);
    private final Map<String, CellRule> fields = new HashMap<>();
    private final Set<String> droppedFields = new HashSet<>();
    private final ValueKind[] targets;
    private @Nullable CellRule element;
    private @Nullable CellRule key;
    private @Nullable CellRule value;
    private boolean objectsAreMaps;
    private boolean namesRepeat;
    private final boolean emptyIsNull;
    private final boolean tolerant;
    private final boolean inferredDates;
    private volatile boolean metEmpty;
    private volatile boolean metUnclearDate;
    private volatile boolean metClearDate;

    private CellRule() {
        inferred.add(ValueKind.TEXT);
        targets = new ValueKind[0];
        emptyIsNull = false;
        tolerant = false;
        inferredDates = false;
    }

    /** {@code path} names it in {@code notes}. Floats are compared loosely if {@code tolerance} is true. */
    CellRule(String path, Collection<ColumnSource> sources, boolean tolerance, PlanNotes notes) {
        Set<ColumnSource> elements = new LinkedHashSet<>();
        List<ColumnSource> objects = new ArrayList<>();
        for (ColumnSource source : sources) {
            ValueKind kind = ValueKind.of(source.type());
            DataType item = Types.element(source.type());
            if (kind != null) {
                (source.inferred() ? inferred : stored).add(kind);
            } else if (item != null) {
                elements.add(source.inner(item));
            } else if (source.type() instanceof DataType.Struct || source.type() instanceof DataType.MapOf) {
                objects.add(source);
            }
        }
        targets = stored.stream().filter(kind -> kind != ValueKind.TEXT).toArray(ValueKind[]::new);
        emptyIsNull = sources.stream().anyMatch(ColumnSource::emptyIsNull);
        tolerant = tolerance && (stored.isEmpty() ? inferred : stored).stream().anyMatch(ValueKind::isFloat);
        inferredDates = inferred.equals(Set.of(ValueKind.INSTANT)) && !stored.contains(ValueKind.TEXT);
        notes.compareTypes(path, sources);
        if (!elements.isEmpty()) {
            element = new CellRule(path + "[]", elements, tolerance, notes);
        }
        if (!objects.isEmpty()) {
            planObjects(path, objects, tolerance, notes);
        }
    }

    /** What a cell of text is compared as: a stored type that takes it without loss, or else its own. */
    Value resolve(Value.Written cell) {
        if (inferredDates) {
            noteDate(cell);
        }
        for (ValueKind target : targets) {
            Value parsed = WrittenValues.as(target, cell);
            if (parsed != null) {
                return parsed;
            }
        }
        Value meaning = stored.isEmpty() && !inferred.contains(ValueKind.TEXT) ? WrittenValues.meaning(cell) : null;
        return meaning != null ? meaning : new Value.Text(cell.text());
    }

    boolean emptyIsNull() {
        return emptyIsNull;
    }

    boolean isTolerant() {
        return tolerant;
    }

    void noteEmpty() {
        if (emptyIsNull && !metEmpty) {
            metEmpty = true;
        }
    }

    /** Whether a null or an empty string was met where the one could have been the other. */
    boolean confusedEmptyWithNull() {
        Set<ValueKind> kinds = stored.isEmpty() ? inferred : stored;
        return metEmpty && (kinds.isEmpty() || kinds.contains(ValueKind.TEXT));
    }

    /** Whether dates that could be D/M/Y or M/D/Y, and so stayed text, were compared with dates that are known. */
    boolean comparedUnclearDates() {
        return metUnclearDate && (metClearDate || stored.contains(ValueKind.INSTANT));
    }

    private void noteDate(Value.Written cell) {
        if (cell.meaning() == null && !metUnclearDate && WrittenValues.as(ValueKind.INSTANT, cell) == null) {
            metUnclearDate = true;
        } else if (cell.meaning() != null && !metClearDate && !WrittenValues.hasEqualDayAndMonth(cell.text())) {
            metClearDate = true;
        }
    }

    boolean objectsAreMaps() {
        return objectsAreMaps;
    }

    boolean namesRepeat() {
        return namesRepeat;
    }

    boolean drops(String field) {
        return droppedFields.contains(field);
    }

    CellRule field(String name) {
        return fields.getOrDefault(name, AS_TEXT);
    }

    CellRule element() {
        return Objects.requireNonNullElse(element, AS_TEXT);
    }

    CellRule key() {
        return Objects.requireNonNullElse(key, AS_TEXT);
    }

    CellRule value() {
        return Objects.requireNonNullElse(value, AS_TEXT);
    }

    /** JSON writes a struct and a map alike, so its objects are whichever the other files have. */
    private void planObjects(String path, List<ColumnSource> objects, boolean tolerance, PlanNotes notes) {
        boolean maps = objects.stream().anyMatch(source -> source.type() instanceof DataType.MapOf);
        objectsAreMaps = maps
                && objects.stream().noneMatch(source -> !source.inferred() && source.type() instanceof DataType.Struct);
        Set<ColumnSource> keys = new LinkedHashSet<>();
        Set<ColumnSource> values = new LinkedHashSet<>();
        Map<String, Set<ColumnSource>> byName = new LinkedHashMap<>();
        for (ColumnSource source : objects) {
            if (source.type() instanceof DataType.MapOf map) {
                keys.add(source.inner(map.key()));
                values.add(source.inner(map.value()));
            } else if (source.type() instanceof DataType.Struct(List<Column> columns)) {
                namesRepeat |= columns.stream().map(Column::name).distinct().count() < columns.size();
                for (Column column : columns) {
                    (objectsAreMaps ? values : byName.computeIfAbsent(column.name(), _ -> new LinkedHashSet<>()))
                            .add(source.inner(column.type()));
                }
            }
        }
        if (maps) {
            key = new CellRule(path + ".key", keys, false, notes);
            value = new CellRule(path + ".value", values, tolerance, notes);
        }
        // A column of several kinds can hold fields that its type does not show.
        boolean allKnown = !maps && !inferred.contains(ValueKind.TEXT) && PlanNotes.onlySide(objects) == null;
        byName.forEach((name, sources) -> {
            Role only = allKnown ? PlanNotes.onlySide(sources) : null;
            if (notes.ignores(path + "." + name)) {
                droppedFields.add(name);
            } else if (only != null) {
                droppedFields.add(name);
                notes.onlyIn(only, path + "." + name);
            } else {
                fields.put(name, new CellRule(path + "." + name, sources, tolerance, notes));
            }
        });
    }
}
