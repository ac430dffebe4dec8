package octa.format.parquet;

import java.util.List;
import octa.schema.DataType;

/**
 * A column's type, with the elements of the schema that store it. A struct, list or map is null where the definition
 * level is below its {@code present}.
 */
sealed interface ColumnLayout {
    DataType type();

    record Leaf(SchemaNode node, DataType type) implements ColumnLayout {}

    record Fields(int present, List<ColumnLayout> fields, DataType.Struct type) implements ColumnLayout {}

    record Items(int present, SchemaNode repeated, ColumnLayout item) implements ColumnLayout {
        @Override
        public DataType type() {
            return new DataType.ListOf(item.type());
        }
    }

    record Entries(int present, SchemaNode repeated, ColumnLayout key, ColumnLayout value) implements ColumnLayout {
        @Override
        public DataType type() {
            return new DataType.MapOf(key.type(), value.type());
        }
    }
}
