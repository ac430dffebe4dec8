package octa.table.log;

import java.util.List;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column or nested field of a table, with what finds it in a data file.
 *
 * @param storedNames the names that it may have in a file that is matched by name
 * @param whenAbsent its value in a file that lacks it; null if no file may lack it
 * @param children a struct's fields, a list's element, or a map's key and value; a variant is a struct with none
 */
public record TableColumn(
        Column column, List<String> storedNames, @Nullable Value whenAbsent, List<TableColumn> children) {
    /** Both formats store a variant as these two fields. */
    public static final DataType VARIANT = new DataType.Struct(
            List.of(new Column("metadata", DataType.Simple.BINARY), new Column("value", DataType.Simple.BINARY)));

    /** A list's element, or a map's key or value. Files are matched with these by position. */
    public static TableColumn unnamed(DataType type, List<TableColumn> children) {
        return new TableColumn(new Column("", type), List.of(), Value.NULL, children);
    }

    public static List<Column> columns(List<TableColumn> fields) {
        return fields.stream().map(TableColumn::column).toList();
    }

    public DataType type() {
        return column.type();
    }
}
