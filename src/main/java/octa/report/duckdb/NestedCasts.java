package octa.report.duckdb;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import octa.schema.Column;
import octa.schema.ColumnKey;
import octa.schema.DataType;
import octa.schema.Types;

/**
 * Turns a stored or JSON value into the table's type, field by field. In each method {@code own} is the file's type,
 * and {@code named} is the same with the table's names for its fields.
 */
final class NestedCasts {
    private final boolean json;
    private int depth;

    private NestedCasts(boolean json) {
        this.json = json;
    }

    static String ofStored(String value, DataType own, DataType named, DataType target) {
        return new NestedCasts(false).convert(value, own, named, target);
    }

    static String ofJson(String value, DataType own, DataType named, DataType target) {
        return new NestedCasts(true).convert(value, own, named, target);
    }

    /** For each of the target's fields, its position among the named ones, or -1. */
    static List<Integer> positions(List<Column> named, List<Column> target) {
        Map<ColumnKey, Integer> positions = new HashMap<>();
        ColumnKey.index(named).keySet().forEach(key -> positions.put(key, positions.size()));
        return ColumnKey.index(target).keySet().stream()
                .map(key -> positions.getOrDefault(key, -1))
                .toList();
    }

    /** The JSON pointer to a key. */
    static String pointer(String key) {
        return Sql.text("/" + key.replace("~", "~0").replace("/", "~1"));
    }

    private String convert(String value, DataType own, DataType named, DataType target) {
        String type = Sql.type(target);
        if (own == DataType.Simple.NULL) {
            return Sql.cast("NULL", type);
        }
        if (!json && own.equals(named) && Sql.type(own).equals(type)) {
            return value;
        }
        List<Column> ownFields = Types.fields(own);
        List<Column> namedFields = Types.fields(named);
        List<Column> fields = Types.fields(target);
        if (ownFields != null && namedFields != null && fields != null && !fields.isEmpty()) {
            return struct(value, ownFields, namedFields, fields);
        }
        DataType ownElement = Types.element(own);
        DataType namedElement = Types.element(named);
        DataType element = Types.element(target);
        if (ownElement != null && namedElement != null && element != null) {
            String item = "e" + ++depth;
            return "list_transform(" + (json ? Sql.cast(value, "JSON[]") : value) + ", lambda " + item + ": "
                    + convert(item, ownElement, namedElement, element) + ")";
        }
        if (json && !(target instanceof DataType.MapOf)) {
            String text = "(" + value + " ->> '$')";
            return type.equals(Sql.TEXT) ? text : Sql.cast(text, type);
        }
        boolean nested = ownFields != null || ownElement != null || own instanceof DataType.MapOf;
        return Sql.cast(!json && nested && type.equals(Sql.TEXT) ? "to_json(" + value + ")" : value, type);
    }

    private String struct(String value, List<Column> own, List<Column> named, List<Column> target) {
        List<String> names = Sql.names(target.stream().map(Column::name).toList());
        List<Integer> positions = positions(named, target);
        var fields = new StringJoiner(", ", "struct_pack(", ")");
        for (int i = 0; i < target.size(); i++) {
            int at = positions.get(i);
            DataType type = target.get(i).type();
            fields.add(names.get(i) + " := "
                    + (at < 0
                            ? Sql.cast("NULL", Sql.type(type))
                            : convert(
                                    field(value, own, at),
                                    own.get(at).type(),
                                    named.get(at).type(),
                                    type)));
        }
        return "CASE WHEN " + (json ? "json_type(" + value + ") = 'OBJECT'" : value + " IS NOT NULL") + " THEN "
                + fields + " END";
    }

    private String field(String struct, List<Column> fields, int position) {
        return json
                ? "json_extract(" + struct + ", " + pointer(fields.get(position).name()) + ")"
                : "struct_extract_at(" + struct + ", " + (position + 1) + ")";
    }
}
