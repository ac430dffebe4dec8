package octa.data.model;

import java.util.List;

/**
 * How the columns of two tables pair up.
 *
 * @param shared how many were compared
 * @param suggestedRenames as {@code OLD=NEW}, for columns that seem to differ by name alone
 */
public record ColumnFindings(
        int shared, Both<List<String>> onlyIn, List<TypeChange> types, List<String> suggestedRenames) {
    public static final ColumnFindings NONE =
            new ColumnFindings(0, new Both<>(List.of(), List.of()), List.of(), List.of());
}
