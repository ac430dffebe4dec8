package octa.data.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of two tables differ.
 *
 * @param unknown each side's rows that were not found, and that an unread part of the other side may hold
 * @param changed the pairs of rows that share a key and differ
 * @param columns with a key, those in which a changed row differs; without one, those whose values differ as a whole
 * @param changes with a key, the same columns with the most changed first
 * @param suggestedKey without a key, a column in which no value was found twice on either side
 */
public record RowDifferences(
        Both<Long> onlyIn,
        Both<Long> unknown,
        long changed,
        List<String> columns,
        List<ColumnChange> changes,
        Both<Optional<Cause>> onlyInCause,
        @Nullable String suggestedKey,
        ExampleRows rows) {
    public static final RowDifferences NONE = onlyIn(new Both<>(0L, 0L));

    /** Rows that were counted, and not looked at. */
    public static RowDifferences onlyIn(Both<Long> counts) {
        return new RowDifferences(
                counts,
                new Both<>(0L, 0L),
                0,
                List.of(),
                List.of(),
                Both.each(_ -> Optional.empty()),
                null,
                _ -> List.of());
    }

    public long count() {
        return onlyIn.older() + onlyIn.newer() + changed;
    }

    /** At most so many, shared among the kinds of difference and the columns. */
    public List<ExampleRow> examples(int most) {
        return rows.shared(most);
    }
}
