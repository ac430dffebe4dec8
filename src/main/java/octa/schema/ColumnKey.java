package octa.schema;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Finds a column among its siblings. Some formats let a name repeat, so {@code repeat} counts the earlier ones. */
public record ColumnKey(String name, int repeat) {
    /** The columns by key, in their order. */
    public static Map<ColumnKey, Column> index(List<Column> columns) {
        return index(columns, UnaryOperator.identity());
    }

    /** The same, with each name first put in the form in which names are compared. */
    public static Map<ColumnKey, Column> index(List<Column> columns, UnaryOperator<String> form) {
        Map<String, Integer> counts = HashMap.newHashMap(columns.size());
        Map<ColumnKey, Column> index = LinkedHashMap.newLinkedHashMap(columns.size());
        for (Column column : columns) {
            String name = form.apply(column.name());
            int repeat = counts.getOrDefault(name, 0);
            counts.put(name, repeat + 1);
            index.put(new ColumnKey(name, repeat), column);
        }
        return index;
    }
}
