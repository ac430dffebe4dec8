package octa.drift.column;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import octa.schema.Column;
import octa.schema.ColumnKey;

/** The rules of a saved schema, by column. A column that has none gets {@link ColumnRule#DEFAULT}. */
public final class ColumnRules {
    public static final ColumnRules NONE = new ColumnRules(List.of(), false, false);

    /** {@code path} is {@code column} itself or a field inside it, as in {@code items[].price}. */
    public record Item(String column, String path, ColumnRule rule) {}

    private final Map<List<String>, Item> items = new LinkedHashMap<>();
    private final boolean anyOrder;
    private final boolean ignoreCase;

    /** Of two items for one path, the later replaces the earlier. */
    public ColumnRules(Collection<Item> items, boolean anyOrder, boolean ignoreCase) {
        this.anyOrder = anyOrder;
        this.ignoreCase = ignoreCase;
        for (Item item : items) {
            if (!item.rule().equals(ColumnRule.DEFAULT)) {
                this.items.put(List.of(form(item.column()), form(item.path())), item);
            }
        }
    }

    public ColumnRules ignoringCase(boolean ignore) {
        return new ColumnRules(items(), anyOrder, ignore);
    }

    public Collection<Item> items() {
        return items.values();
    }

    /** True if the order of columns and fields is not checked. */
    public boolean anyOrder() {
        return anyOrder;
    }

    public ColumnRule at(ColumnPath path) {
        return items.isEmpty() ? ColumnRule.DEFAULT : at(path.topLevel(), path.toString());
    }

    public ColumnRule at(String column, String path) {
        Item item = items.get(List.of(form(column), form(path)));
        return item == null ? ColumnRule.DEFAULT : item.rule();
    }

    /** Matches the columns or fields under {@code parent}, with the aliases that these rules give them. */
    public ColumnPairing pair(ColumnPath parent, List<Column> expected, List<Column> found) {
        return ColumnPairing.of(
                expected, found, name -> at(parent.then(new ColumnKey(name, 0))).aliases(), this::form);
    }

    /** The form in which names are compared. */
    public String form(String name) {
        return ignoreCase ? ColumnPairing.fold(name) : name;
    }
}
