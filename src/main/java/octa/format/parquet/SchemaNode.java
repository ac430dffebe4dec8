package octa.format.parquet;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.schema.Schema;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * An element of the footer's schema with its children.
 *
 * @param definition how many elements from the root down to this one are optional or repeated
 * @param repetition how many of them are repeated
 */
record SchemaNode(SchemaElement element, int definition, int repetition, List<SchemaNode> children) {
    /** A list or a map takes two levels of elements, and the root one. */
    private static final int MAX_DEPTH = 2 * Schema.MAX_NESTING + 1;

    /** The footer lists the tree depth first, each element with its number of children. */
    static SchemaNode root(FileMetaData metadata) throws FormatException {
        return read(Objects.requireNonNull(metadata.getSchemaIterator()), 0, 0, 0);
    }

    String name() {
        return Objects.requireNonNull(element.getName());
    }

    /** For an element that is not a group. */
    Type physical() {
        return Objects.requireNonNull(element.getType());
    }

    boolean isGroup() {
        return !children.isEmpty() || !element.isSetType();
    }

    boolean isRepeated() {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    boolean isOptional() {
        return element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    }

    FormatException invalid(String predicate) {
        return Refusals.corrupt("the column " + Refusals.quoted(name()) + " " + predicate);
    }

    private static SchemaNode read(Iterator<SchemaElement> elements, int depth, int defined, int repeated)
            throws FormatException {
        if (depth > MAX_DEPTH) {
            throw Limits.tooDeep();
        }
        if (!elements.hasNext()) {
            throw Refusals.corrupt("the schema has fewer columns than it declares");
        }
        SchemaElement element = elements.next();
        // The library drops a physical type that it does not know.
        if (element.getNum_children() < 0 || (depth > 0 && !element.isSetType() && !element.isSetNum_children())) {
            throw Refusals.corrupt("the schema has a column of no known type");
        }
        // Some writers give the root a repetition, which means nothing.
        FieldRepetitionType kind = depth == 0 ? null : element.getRepetition_type();
        int repetition = repeated + (kind == FieldRepetitionType.REPEATED ? 1 : 0);
        int definition = defined + (kind == null || kind == FieldRepetitionType.REQUIRED ? 0 : 1);
        var children = new ArrayList<SchemaNode>();
        while (children.size() < element.getNum_children()) {
            children.add(read(elements, depth + 1, definition, repetition));
        }
        return new SchemaNode(element, definition, repetition, List.copyOf(children));
    }
}
