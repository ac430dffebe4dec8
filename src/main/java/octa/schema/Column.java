package octa.schema;

/** A top-level column, or a field of a struct or union. */
public record Column(String name, DataType type) {
    @Override
    public String toString() {
        return name + ": " + type;
    }
}
