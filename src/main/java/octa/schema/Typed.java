package octa.schema;

/** A type, and whether it was inferred from values or stored in the file. Inferred types promote more freely. */
public record Typed(DataType type, boolean inferred) {
    /** Another type, usually one nested in this one, with the same {@code inferred} flag. */
    public Typed with(DataType part) {
        return new Typed(part, inferred);
    }
}
