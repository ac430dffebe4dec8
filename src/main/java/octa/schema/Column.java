package octa.schema;

import org.jspecify.annotations.Nullable;

/**
 * A top-level column, or a field of a struct or union.
 *
 * @param fieldId the number that identifies the column across renames, or {@link #NO_ID}. It is left out of
 *     {@code equals} and {@code toString}, so that ids neither split variants nor show in type names.
 */
public record Column(String name, DataType type, int fieldId) {
    public static final int NO_ID = Integer.MIN_VALUE;

    public Column(String name, DataType type) {
        this(name, type, NO_ID);
    }

    public boolean hasId() {
        return fieldId != NO_ID;
    }

    public Column withName(String other) {
        return new Column(other, type, fieldId);
    }

    public Column withType(DataType other) {
        return new Column(name, other, fieldId);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column && name.equals(column.name) && type.equals(column.type);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + type.hashCode();
    }

    @Override
    public String toString() {
        return name + ": " + type;
    }
}
