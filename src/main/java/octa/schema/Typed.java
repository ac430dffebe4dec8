package octa.schema;

/** A type, and whether it was worked out from values. An inferred type promises less than a stored one. */
public record Typed(DataType type, boolean inferred) {
    /** A part of this type, which is known in the same way. */
    public Typed with(DataType part) {
        return new Typed(part, inferred);
    }
}
