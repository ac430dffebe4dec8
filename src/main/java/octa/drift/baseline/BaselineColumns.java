package octa.drift.baseline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import octa.drift.column.KnownColumns;
import octa.drift.explain.Alignment;
import octa.drift.explain.CommonTypes;
import octa.drift.model.Baseline;
import octa.drift.model.Variant;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.Schema;
import octa.schema.Typed;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** Changes a baseline's columns so that they hold a table's files. No column is dropped or renamed. */
public final class BaselineColumns {
    private BaselineColumns() {}

    public static Schema of(Baseline baseline, List<Variant> variants) {
        List<KnownColumns> shapes = Alignment.renamed(
                baseline.schema(), variants.stream().map(Variant::shape).toList(), baseline.rules());
        boolean reorder = !baseline.rules().anyOrder()
                && !shapes.isEmpty()
                && shapes.getFirst().ordered();
        return new Schema(fields(
                baseline.schema().columns(),
                shapes.stream().map(KnownColumns::root).toList(),
                reorder));
    }

    /** Each column takes its field id from the largest variant that has one for it. */
    public static Schema withFieldIds(Schema schema, List<Variant> variants) {
        Map<String, Integer> ids = new HashMap<>();
        variants.stream()
                .flatMap(variant -> variant.schema().columns().stream())
                .filter(Column::hasId)
                .forEach(column -> ids.putIfAbsent(column.name(), column.fieldId()));
        return new Schema(schema.columns().stream()
                .map(column -> new Column(column.name(), column.type(), ids.getOrDefault(column.name(), Column.NO_ID)))
                .toList());
    }

    /** With {@code reorder}, the fields take the order of the first struct. */
    private static List<Column> fields(List<Column> expected, List<Typed> structs, boolean reorder) {
        Map<ColumnKey, Column> old = ColumnKey.index(expected);
        Map<ColumnKey, Column> known = new HashMap<>(old);
        Map<ColumnKey, List<Typed>> found = new HashMap<>();
        List<List<ColumnKey>> orders = new ArrayList<>();
        for (Typed struct : structs) {
            Map<ColumnKey, Column> own = ColumnKey.index(Objects.requireNonNull(Types.fields(struct.type())));
            own.forEach((key, field) -> {
                known.putIfAbsent(key, field);
                found.computeIfAbsent(key, _ -> new ArrayList<>()).add(struct.with(field.type()));
            });
            orders.add(List.copyOf(own.keySet()));
        }
        orders.add(reorder ? 1 : 0, List.copyOf(old.keySet()));
        List<Column> fields = new ArrayList<>();
        for (ColumnKey key :
                orders.stream().reduce(BaselineColumns::interleaved).orElseThrow()) {
            Column field = Objects.requireNonNull(known.get(key));
            fields.add(field.withType(
                    type(old.containsKey(key) ? field.type() : Simple.NULL, found.getOrDefault(key, List.of()))));
        }
        return fields;
    }

    /** The first list, with each key that only the second has placed after the key that it follows there. */
    private static List<ColumnKey> interleaved(List<ColumnKey> first, List<ColumnKey> second) {
        Map<@Nullable ColumnKey, List<ColumnKey>> runs = new LinkedHashMap<>();
        List<ColumnKey> run = new ArrayList<>();
        runs.put(null, run);
        first.forEach(key -> runs.put(key, new ArrayList<>(List.of(key))));
        for (ColumnKey key : second) {
            List<ColumnKey> own = runs.get(key);
            if (own == null) {
                run.add(key);
            } else {
                run = own;
            }
        }
        return runs.values().stream().flatMap(List::stream).toList();
    }

    private static DataType type(DataType expected, List<Typed> all) {
        List<Typed> found =
                all.stream().filter(typed -> typed.type() != Simple.NULL).toList();
        if (found.isEmpty()) {
            return expected;
        }
        if (found.stream().allMatch(typed -> typed.type() instanceof Struct)) {
            List<Column> fields = Objects.requireNonNullElse(Types.fields(expected), List.of());
            return new Struct(fields(fields, found, !found.getFirst().inferred()));
        }
        if (found.stream().allMatch(typed -> typed.type() instanceof DataType.ListOf)) {
            DataType element = type(
                    Objects.requireNonNullElse(Types.element(expected), Simple.NULL),
                    found.stream()
                            .map(list -> list.with(Objects.requireNonNull(Types.element(list.type()))))
                            .toList());
            DataType list = expected instanceof DataType.ListOf
                    ? expected
                    : found.getFirst().type();
            return Types.mapChildren(list, _ -> element);
        }
        // If the old type and the new have nothing in common, the new one replaces it.
        return CommonTypes.of(Stream.concat(Stream.of(new Typed(expected, false)), found.stream())
                        .toList())
                .or(() -> CommonTypes.of(found))
                .or(() -> found.stream().allMatch(BaselineColumns::fitsText)
                        ? Optional.of(Simple.UTF8)
                        : Optional.empty())
                .orElse(expected == Simple.NULL ? found.getFirst().type() : expected);
    }

    /** Any cell of a text file loads as text. */
    private static boolean fitsText(Typed typed) {
        DataType type = typed.type();
        return Types.sameValues(type, Simple.UTF8)
                || (typed.inferred() && Types.fields(type) == null && Types.element(type) == null);
    }
}
