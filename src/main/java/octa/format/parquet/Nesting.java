package octa.format.parquet;

import java.util.ArrayList;
import java.util.List;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Slice;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;

/** Turns groups and repeated elements into structs, lists and maps, by Parquet's rules for old and new layouts. */
final class Nesting {
    private final Limits limits = new Limits();

    private Nesting() {}

    static Schema schema(Slice elements) throws FormatException {
        var nesting = new Nesting();
        return new Schema(nesting.fields(Element.root(elements, nesting.limits), 0));
    }

    private List<Column> fields(Element group, int depth) throws FormatException {
        var fields = new ArrayList<Column>();
        for (Element child : group.children()) {
            fields.add(limits.column(child.name(), field(child, depth)));
        }
        return fields;
    }

    /** A repeated element outside a list or a map is a list by itself. */
    private DataType field(Element element, int depth) throws FormatException {
        return element.isRepeated() ? new DataType.ListOf(value(element, depth + 1)) : value(element, depth);
    }

    /** The type of one occurrence of the element. */
    private DataType value(Element element, int depth) throws FormatException {
        limits.enter(depth);
        Element.Physical physical = element.physical();
        if (physical != null) {
            return Leaves.type(element, physical);
        }
        if (element.annotation() == Annotation.Shape.LIST) {
            return list(element, depth);
        }
        if (element.annotation() == Annotation.Shape.MAP) {
            return map(element, depth);
        }
        return struct(element, depth);
    }

    private DataType struct(Element group, int depth) throws FormatException {
        limits.enter(depth);
        return new DataType.Struct(fields(group, depth + 1));
    }

    private DataType list(Element list, int depth) throws FormatException {
        return new DataType.ListOf(item(list, repeatedChild(list), depth + 1));
    }

    /** Today the repeated group only wraps the item. In the older two-level layouts it is the item. */
    private DataType item(Element list, Element repeated, int depth) throws FormatException {
        if (!repeated.isGroup()) {
            return value(repeated, depth);
        }
        if (repeated.children().size() != 1) {
            return struct(repeated, depth);
        }
        Element only = repeated.children().getFirst();
        if (only.isRepeated()) {
            return value(repeated, depth);
        }
        boolean namedAsItem = repeated.name().equals("array") || repeated.name().equals(list.name() + "_tuple");
        return namedAsItem ? struct(repeated, depth) : value(only, depth);
    }

    private DataType map(Element map, int depth) throws FormatException {
        List<Element> entry = repeatedChild(map).children();
        if (entry.isEmpty() || entry.size() > 2) {
            throw map.invalid("is a map whose entries are not a key and a value");
        }
        if (entry.getFirst().repetition() != Element.Repetition.REQUIRED) {
            throw map.invalid("is a map whose key is not required");
        }
        // Arrow has no map without values.
        return entry.size() == 1
                ? list(map, depth)
                : new DataType.MapOf(field(entry.getFirst(), depth + 1), field(entry.getLast(), depth + 1));
    }

    private static Element repeatedChild(Element group) throws FormatException {
        if (group.children().size() != 1 || !group.children().getFirst().isRepeated()) {
            throw group.invalid("is a list or a map without exactly one repeated field");
        }
        return group.children().getFirst();
    }
}
