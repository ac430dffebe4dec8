package octa.schema;

import java.util.List;

/** A table's columns, in order. Equal schemas have the same fingerprint. */
public record Schema(List<Column> columns) {
    public static final int MAX_COLUMNS = 100_000;
    public static final int MAX_NESTING = 100;

    public Schema {
        columns = List.copyOf(columns);
    }
}
