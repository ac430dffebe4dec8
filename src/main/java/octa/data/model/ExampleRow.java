package octa.data.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row that only one side has, or an old row that has changed.
 *
 * @param values each compared column as text, or null for a null
 * @param counterpart where the new row with the same key is; null unless the row has changed
 */
public record ExampleRow(
        Role side,
        Position position,
        Map<String, @Nullable String> values,
        @Nullable Position counterpart,
        List<Edit> changes) {
    /** {@code unit} is "line" or "row", and {@code number} counts from 1. */
    public record Position(String file, String unit, long number) {}

    public record Edit(
            String column, @Nullable String older, @Nullable String newer) {}
}
