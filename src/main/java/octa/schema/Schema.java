package octa.schema;

import java.util.ArrayList;
import java.util.List;

/** A table's columns, in order. Equal schemas have the same fingerprint. */
public record Schema(List<Column> columns) {
    public static final int MAX_COLUMNS = 100_000;
    public static final int MAX_NESTING = 100;

    public Schema {
        columns = List.copyOf(columns);
    }

    /**
     * The field id of every column and nested field, depth first. Equal schemas can differ in these, so a cache that
     * must keep the ids adds them to its key.
     */
    public List<Integer> fieldIds() {
        List<Integer> ids = new ArrayList<>();
        collectIds(new DataType.Struct(columns), ids);
        return ids;
    }

    private static DataType collectIds(DataType type, List<Integer> ids) {
        if (type instanceof DataType.Struct struct) {
            struct.fields().forEach(field -> ids.add(field.fieldId()));
        }
        return Types.mapChildren(type, child -> collectIds(child, ids));
    }
}
