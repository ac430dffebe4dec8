package octa.drift.column;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import octa.format.FileSchema;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Struct;
import octa.schema.Schema;
import octa.schema.Typed;
import octa.schema.Types;

/**
 * A schema, and how far its types and order can be trusted.
 *
 * @param inferred the types come from values, so {@code Null} means "no value seen", and nested fields have no order
 * @param ordered the order of the top-level columns means something
 */
public record KnownColumns(Schema schema, boolean inferred, boolean ordered) {
    public static KnownColumns of(FileSchema file) {
        return switch (file) {
            case FileSchema.Stored stored -> new KnownColumns(stored.schema(), false, true);
            case FileSchema.Inferred text -> new KnownColumns(text.schema(), true, text.ordered());
        };
    }

    public KnownColumns with(Schema other) {
        return new KnownColumns(other, inferred, ordered);
    }

    /** The columns as one struct, so that a walk treats them like nested fields. */
    public Typed root() {
        return new Typed(new Struct(schema.columns()), inferred);
    }

    /** Takes from {@code other} what inference could not tell here: the types of empty columns, and the order. */
    public KnownColumns completedBy(KnownColumns other) {
        if (!inferred) {
            return this;
        }
        List<Column> columns = filled(schema.columns(), other.schema.columns());
        if (!ordered && other.ordered) {
            Map<ColumnKey, Column> rest = ColumnKey.index(columns);
            columns = new ArrayList<>();
            for (ColumnKey key : ColumnKey.index(other.schema.columns()).keySet()) {
                Column column = rest.remove(key);
                if (column != null) {
                    columns.add(column);
                }
            }
            columns.addAll(rest.values());
        }
        return new KnownColumns(new Schema(columns), true, ordered || other.ordered);
    }

    private static List<Column> filled(List<Column> columns, List<Column> others) {
        Map<ColumnKey, Column> known = ColumnKey.index(others);
        List<Column> filled = new ArrayList<>();
        ColumnKey.index(columns).forEach((key, column) -> {
            Column other = known.get(key);
            filled.add(other == null ? column : column.withType(filled(column.type(), other.type())));
        });
        return filled;
    }

    private static DataType filled(DataType type, DataType other) {
        if (type == Simple.NULL) {
            return other;
        }
        if (type instanceof Struct struct && other instanceof Struct known) {
            return new Struct(filled(struct.fields(), known.fields()));
        }
        DataType element = Types.element(other);
        return type instanceof ListOf list && element != null
                ? new ListOf(list.layout(), filled(list.element(), element))
                : type;
    }
}
