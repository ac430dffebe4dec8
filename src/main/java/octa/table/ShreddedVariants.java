package octa.table;

import java.util.List;
import octa.format.FormatException;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;
import octa.schema.Types;

/** A writer may store one variant in many ways once it shreds it, so its stored fields do not show its value. */
final class ShreddedVariants {
    private ShreddedVariants() {}

    static void refuse(Schema stored) throws FormatException {
        for (Column column : stored.columns()) {
            if (holdsOne(column.type())) {
                throw new FormatException(
                        FormatException.Code.UNSUPPORTED,
                        "not supported: the column '" + column.name() + "' holds a shredded variant");
            }
        }
    }

    private static boolean holdsOne(DataType type) {
        if (type instanceof DataType.Struct(List<Column> fields)) {
            return fields.stream().map(Column::name).toList().containsAll(List.of("metadata", "typed_value"))
                    || fields.stream().anyMatch(field -> holdsOne(field.type()));
        }
        DataType inner = type instanceof DataType.MapOf map ? map.value() : Types.element(type);
        return inner != null && holdsOne(inner);
    }
}
