package octa.data.model;

import java.util.List;

/**
 * How the rows of two tables differ.
 *
 * @param changed the pairs of rows that share a key and differ
 * @param columns with a key, those in which a changed row differs; without one, those whose values differ as a whole
 */
public record RowDifferences(Both<Long> onlyIn, long changed, List<String> columns, List<ExampleRow> examples) {
    public static final RowDifferences NONE = new RowDifferences(new Both<>(0L, 0L), 0, List.of(), List.of());

    public long count() {
        return onlyIn.older() + onlyIn.newer() + changed;
    }
}
