package octa.table.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.ListOf;
import octa.schema.DataType.MapOf;
import octa.schema.DataType.Struct;
import octa.schema.Schema;

/** Tells a loader that knows nothing of the table's log which stored field is which of the table's. */
public final class StoredNames {
    /** The name of a stored field that the table does not have. No real column has it. */
    private static final String UNUSED = "\0unused";

    private final TableLayout layout;
    private boolean namesAreEnough = true;

    private StoredNames(TableLayout layout) {
        this.layout = layout;
    }

    /** Empty if names are not enough, because a column has a default value or a map's fields were renamed. */
    public static Optional<Schema> of(TableLayout layout, Schema stored, Map<String, Value> partition) {
        var names = new StoredNames(layout);
        List<Column> columns = names.fields(layout.columns(), stored.columns(), partition.keySet());
        return names.namesAreEnough ? Optional.of(new Schema(columns)) : Optional.empty();
    }

    private List<Column> fields(List<TableColumn> wanted, List<Column> stored, Set<String> partition) {
        FieldMatch match = FieldMatch.of(layout, wanted, stored, partition);
        List<Column> named = new ArrayList<>();
        stored.forEach(field ->
                named.add(new Column(match.strangers().contains(field) ? field.name() : UNUSED, field.type())));
        for (int i = 0; i < wanted.size(); i++) {
            TableColumn field = wanted.get(i);
            int at = match.positions()[i];
            if (at != FieldMatch.ABSENT) {
                named.set(
                        at,
                        new Column(
                                field.column().name(),
                                type(field, stored.get(at).type())));
            } else if (!partition.contains(field.column().name())) {
                namesAreEnough &= field.whenAbsent() == null || Value.NULL.equals(field.whenAbsent());
            }
        }
        return named;
    }

    private DataType type(TableColumn wanted, DataType stored) {
        List<TableColumn> children = wanted.children();
        if (wanted.type() instanceof Struct && stored instanceof Struct struct && !children.isEmpty()) {
            return new Struct(fields(children, struct.fields(), Set.of()));
        }
        if (wanted.type() instanceof ListOf && stored instanceof ListOf list) {
            return new ListOf(list.layout(), type(children.getFirst(), list.element()));
        }
        if (wanted.type() instanceof MapOf) {
            namesAreEnough &= stored instanceof MapOf map
                    && type(children.getFirst(), map.key()).equals(map.key())
                    && type(children.getLast(), map.value()).equals(map.value());
        }
        return stored;
    }
}
