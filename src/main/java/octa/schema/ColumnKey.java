package octa.schema;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Identifies a column among its siblings. Names can repeat, so {@code repeat} counts earlier columns of this name. */
public record ColumnKey(String name, int repeat) {
    /** The columns by key, in their order. */
    public static Map<ColumnKey, Column> index(List<Column> columns) {
        return index(columns, UnaryOperator.identity());
    }

    /** The columns by key, after {@code form} has normalised each name. */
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
