package octa.format.avro;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import octa.format.FormatException;
import octa.format.avro.Node.Attributes;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Maps Avro's types to columns. A named type is built again wherever it is used, so that every use is counted. */
final class AvroTypes {
    /** The column of a file whose rows are not records. */
    private static final String BARE_VALUE = "value";

    private static final Node NULL = new Node.Name("null");
    private static final DataType ENUM = new DataType.Dictionary(Simple.INT32, Simple.UTF8);

    private final Limits limits = new Limits();
    private final Map<FullName, Attributes> definitions = new HashMap<>();
    private final Set<Attributes> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private record FullName(String namespace, String name) {
        static FullName of(String name, String enclosing) {
            int dot = name.lastIndexOf('.');
            return dot < 0
                    ? new FullName(enclosing, name)
                    : new FullName(name.substring(0, dot), name.substring(dot + 1));
        }
    }

    private AvroTypes() {}

    static Schema schema(Node root) throws FormatException {
        // The record of a row is no level of nesting.
        if (new AvroTypes().type(root, "", -1) instanceof DataType.Struct row) {
            return new Schema(row.fields());
        }
        return new Schema(List.of(new Column(BARE_VALUE, new AvroTypes().type(root, "", 0))));
    }

    private DataType type(Node node, String namespace, int depth) throws FormatException {
        limits.enter(depth);
        return switch (node) {
            case Node.Name(String name) -> byName(name, namespace, depth);
            case Node.Branches(List<Node> branches) -> union(branches, namespace, depth);
            case Attributes attributes -> withAttributes(attributes, namespace, depth);
        };
    }

    private DataType byName(String name, String namespace, int depth) throws FormatException {
        return switch (name) {
            case "null" -> Simple.NULL;
            case "boolean" -> Simple.BOOLEAN;
            case "int" -> Simple.INT32;
            case "long" -> Simple.INT64;
            case "float" -> Simple.FLOAT32;
            case "double" -> Simple.FLOAT64;
            case "bytes" -> Simple.BINARY;
            case "string" -> Simple.UTF8;
            default -> defined(name, namespace, depth);
        };
    }

    private DataType defined(String name, String namespace, int depth) throws FormatException {
        FullName wanted = FullName.of(limits.name(name), limits.name(namespace));
        // As in Avro's own parser, a short name can also mean a type that has no namespace.
        FullName found = definitions.containsKey(wanted) ? wanted : FullName.of(name, "");
        Attributes definition = definitions.get(found);
        if (definition == null) {
            throw Refusals.corrupt("the schema uses the type " + Refusals.quoted(name) + " without defining it");
        }
        if (open.contains(definition)) {
            throw Refusals.unsupported(
                    "the record " + Refusals.quoted(name) + " contains itself, so it has no fixed columns");
        }
        return withAttributes(definition, found.namespace(), depth);
    }

    private DataType withAttributes(Attributes node, String namespace, int depth) throws FormatException {
        if (!(node.type() instanceof Node.Name kind)) {
            throw Refusals.corrupt("the schema has an object whose type is not a name");
        }
        DataType underlying = switch (kind.name()) {
            case "record", "error" -> record(node, define(node, namespace), depth + 1);
            case "array" -> new DataType.ListOf(type(required(node.inner(), "an array's items"), namespace, depth + 1));
            case "map" ->
                new DataType.MapOf(Simple.UTF8, type(required(node.inner(), "a map's values"), namespace, depth + 1));
            case "enum" -> {
                define(node, namespace);
                yield ENUM;
            }
            case "fixed" -> {
                define(node, namespace);
                yield new DataType.FixedSizeBinary(
                        required(node.size() < 0 ? null : node.size(), "a fixed type's size"));
            }
            default -> byName(kind.name(), namespace, depth);
        };
        return LogicalTypes.apply(node, underlying);
    }

    /** Returns the namespace of what the type encloses. */
    private String define(Attributes node, String enclosing) throws FormatException {
        var name = FullName.of(
                limits.name(required(node.name(), "a type's name")),
                limits.name(Objects.requireNonNullElse(node.namespace(), enclosing)));
        definitions.putIfAbsent(name, node);
        return name.namespace();
    }

    private DataType record(Attributes node, String namespace, int depth) throws FormatException {
        if (!(node.fields() instanceof Node.Branches(List<Node> fields))) {
            throw Refusals.corrupt("the schema lacks a record's fields");
        }
        open.add(node);
        var columns = new ArrayList<Column>();
        for (Node entry : fields) {
            if (!(entry instanceof Attributes field)) {
                throw Refusals.corrupt("the schema has a field that is not an object");
            }
            String name = limits.name(required(field.name(), "a field's name"));
            columns.add(limits.column(name, type(field.type(), namespace, depth)));
        }
        open.remove(node);
        return new DataType.Struct(columns);
    }

    private DataType union(List<Node> branches, String namespace, int depth) throws FormatException {
        for (Node branch : branches) {
            if (branch instanceof Node.Branches) {
                throw Refusals.corrupt("the schema has a union directly inside a union");
            }
        }
        if (branches.size() == 2 && (isNull(branches.getFirst()) || isNull(branches.getLast()))) {
            return type(isNull(branches.getFirst()) ? branches.getLast() : branches.getFirst(), namespace, depth);
        }
        var members = new ArrayList<Column>();
        for (Node branch : branches) {
            members.add(limits.column(limits.name(branchName(branch)), type(branch, namespace, depth + 1)));
        }
        return new DataType.Union(true, members);
    }

    private static boolean isNull(Node branch) {
        return NULL.equals(branch instanceof Attributes attributes ? attributes.type() : branch);
    }

    /** As Avro's JSON encoding labels a branch, but without the namespace, which is no part of a column's type. */
    private static String branchName(Node branch) {
        return switch (branch) {
            case Node.Name(String name) -> name.substring(name.lastIndexOf('.') + 1);
            case Attributes node -> branchName(node.name() == null ? node.type() : new Node.Name(node.name()));
            case Node.Branches _ -> "union";
        };
    }

    private static <T> T required(@Nullable T value, String what) throws FormatException {
        if (value == null) {
            throw Refusals.corrupt("the schema lacks " + what);
        }
        return value;
    }
}
