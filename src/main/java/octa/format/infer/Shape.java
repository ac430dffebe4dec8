package octa.format.infer;

import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import octa.format.FileSchema.Values;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.Schema;

/** An inferred schema as a tree of numbered nodes. The files that have equal schemas share one. */
final class Shape {
    private static final Map<Schema, WeakReference<Shape>> KNOWN = new WeakHashMap<>();

    /** Nodes are numbered from 0, each before those inside it. The root, which stands for a row, is -1. */
    record Node(int index, DataType type, Map<String, Node> children) {}

    private final Schema schema;
    private final Node root;
    private int next = -1;

    private Shape(Schema schema) {
        this.schema = schema;
        root = node(new DataType.Struct(schema.columns()));
    }

    static Shape of(Schema schema) {
        synchronized (KNOWN) {
            WeakReference<Shape> known = KNOWN.get(schema);
            Shape shape = known == null ? null : known.get();
            if (shape == null) {
                shape = new Shape(schema);
                KNOWN.remove(schema);
                KNOWN.put(schema, new WeakReference<>(shape));
            }
            return shape;
        }
    }

    Schema schema() {
        return schema;
    }

    Node root() {
        return root;
    }

    private Node node(DataType type) {
        int index = next++;
        if (type instanceof DataType.Struct struct) {
            var children = new LinkedHashMap<String, Node>();
            for (Column field : struct.fields()) {
                children.put(field.name(), node(field.type()));
            }
            return new Node(index, type, children);
        }
        DataType inside = switch (type) {
            case DataType.ListOf list -> list.element();
            case DataType.MapOf map -> map.value();
            default -> null;
        };
        return new Node(index, type, inside == null ? Map.of() : Map.of(Values.ELEMENT, node(inside)));
    }
}
