package octa.format.parquet;

import java.util.ArrayList;
import java.util.List;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.schema.Column;
import octa.schema.DataType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Turns groups and repeated elements into structs, lists and maps, by Parquet's rules for old and new layouts. */
final class Nesting {
    private final Limits limits = new Limits();

    private Nesting() {}

    /** The layout of a whole row. */
    static ColumnLayout.Fields of(FileMetaData metadata) throws FormatException {
        return new Nesting().struct(SchemaNode.root(metadata), -1);
    }

    private ColumnLayout.Fields struct(SchemaNode group, int depth) throws FormatException {
        limits.enter(depth);
        var fields = new ArrayList<ColumnLayout>();
        var columns = new ArrayList<Column>();
        for (SchemaNode child : group.children()) {
            ColumnLayout field = field(child, depth + 1);
            fields.add(field);
            int id = child.element().isSetField_id() ? child.element().getField_id() : Column.NO_ID;
            columns.add(limits.column(limits.name(child.name()), field.type(), id));
        }
        return new ColumnLayout.Fields(group.definition(), fields, new DataType.Struct(columns));
    }

    /** A repeated element outside a list or a map is a list by itself. */
    private ColumnLayout field(SchemaNode node, int depth) throws FormatException {
        return node.isRepeated() ? new ColumnLayout.Items(0, node, value(node, depth + 1)) : value(node, depth);
    }

    /** One occurrence of the element. */
    private ColumnLayout value(SchemaNode node, int depth) throws FormatException {
        limits.enter(depth);
        if (!node.isGroup()) {
            return new ColumnLayout.Leaf(node, Leaves.type(node));
        }
        SchemaElement element = node.element();
        ConvertedType converted = element.getConverted_type();
        LogicalType logical = element.getLogicalType();
        if (logical != null ? logical.isSetLIST() : converted == ConvertedType.LIST) {
            return list(node, depth);
        }
        boolean map = converted == ConvertedType.MAP || converted == ConvertedType.MAP_KEY_VALUE;
        return (logical != null ? logical.isSetMAP() : map) ? map(node, depth) : struct(node, depth);
    }

    private ColumnLayout list(SchemaNode list, int depth) throws FormatException {
        SchemaNode repeated = repeatedChild(list);
        return new ColumnLayout.Items(list.definition(), repeated, item(list, repeated, depth + 1));
    }

    /** In the current layout the repeated group only wraps the item. In the older two-level layouts it is the item. */
    private ColumnLayout item(SchemaNode list, SchemaNode repeated, int depth) throws FormatException {
        if (!repeated.isGroup()) {
            return value(repeated, depth);
        }
        if (repeated.children().size() != 1) {
            return struct(repeated, depth);
        }
        SchemaNode only = repeated.children().getFirst();
        if (only.isRepeated()) {
            return value(repeated, depth);
        }
        boolean namedAsItem = repeated.name().equals("array") || repeated.name().equals(list.name() + "_tuple");
        return namedAsItem ? struct(repeated, depth) : value(only, depth);
    }

    private ColumnLayout map(SchemaNode map, int depth) throws FormatException {
        SchemaNode repeated = repeatedChild(map);
        List<SchemaNode> entry = repeated.children();
        if (entry.isEmpty() || entry.size() > 2) {
            throw map.invalid("is a map whose entries are not a key and a value");
        }
        if (entry.getFirst().isOptional() || entry.getFirst().isRepeated()) {
            throw map.invalid("is a map whose key is not required");
        }
        // Arrow has no map without values.
        if (entry.size() == 1) {
            return list(map, depth);
        }
        return new ColumnLayout.Entries(
                map.definition(), repeated, field(entry.getFirst(), depth + 1), field(entry.getLast(), depth + 1));
    }

    private static SchemaNode repeatedChild(SchemaNode group) throws FormatException {
        if (group.children().size() != 1 || !group.children().getFirst().isRepeated()) {
            throw group.invalid("is a list or a map without exactly one repeated field");
        }
        return group.children().getFirst();
    }
}
