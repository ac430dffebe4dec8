package octa.format.avro;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the three ways in which Avro's JSON writes a type, with its names not yet looked up. */
sealed interface Node {
    /** A primitive type, or one that was defined earlier. */
    record Name(String name) implements Node {}

    record Branches(List<Node> branches) implements Node {}

    /**
     * A JSON object: a type with attributes, or a record's field. A number that is absent is negative.
     *
     * @param inner an array's items or a map's values
     */
    record Attributes(
            Node type,
            @Nullable String name,
            @Nullable String namespace,
            @Nullable String logicalType,
            @Nullable Node inner,
            @Nullable Node fields,
            int size,
            int precision,
            int scale)
            implements Node {}
}
