package octa.drift.explain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import octa.drift.column.ColumnRules;
import octa.drift.column.KnownColumns;
import octa.drift.model.Variant;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.Schema;
import octa.schema.Typed;
import octa.schema.Types;

/** The columns of one table that every file can be loaded into, even where the drift is breaking. */
public final class LoadColumns {
    private LoadColumns() {}

    /** Renamed columns are united under the expected name. A column or field with no common type becomes text. */
    public static Schema of(KnownColumns expected, List<Variant> variants, ColumnRules rules) {
        List<KnownColumns> shapes = Alignment.renamed(
                expected.schema(), variants.stream().map(Variant::shape).toList(), rules);
        return new Schema(fields(Stream.concat(Stream.of(expected), shapes.stream())
                .map(KnownColumns::root)
                .toList()));
    }

    private static List<Column> fields(List<Typed> structs) {
        Map<ColumnKey, Column> first = new LinkedHashMap<>();
        Map<ColumnKey, List<Typed>> types = new LinkedHashMap<>();
        for (Typed struct : structs) {
            ColumnKey.index(Objects.requireNonNull(Types.fields(struct.type()))).forEach((key, field) -> {
                first.merge(key, field, (one, other) -> one.hasId() ? one : other);
                types.computeIfAbsent(key, _ -> new ArrayList<>()).add(struct.with(field.type()));
            });
        }
        List<Column> fields = new ArrayList<>();
        first.forEach((key, field) -> fields.add(field.withType(type(Objects.requireNonNull(types.get(key))))));
        return fields;
    }

    private static DataType type(List<Typed> all) {
        List<Typed> types = all.stream()
                .filter(typed -> typed.type() != DataType.Simple.NULL)
                .toList();
        if (types.isEmpty()) {
            return DataType.Simple.NULL;
        }
        if (types.stream().allMatch(typed -> Types.fields(typed.type()) != null)) {
            return new DataType.Struct(fields(types));
        }
        if (types.stream().allMatch(typed -> Types.element(typed.type()) != null)) {
            return new DataType.ListOf(type(types.stream()
                    .map(list -> list.with(Objects.requireNonNull(Types.element(list.type()))))
                    .toList()));
        }
        return CommonTypes.of(types).orElse(DataType.Simple.UTF8);
    }
}
