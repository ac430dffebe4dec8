package octa.report.document;

import java.util.Comparator;
import java.util.List;

/**
 * One row of data that differs.
 *
 * @param state {@code MISSING} if only the old side has it, {@code ADDED} if only the new, and else {@code DIFFERENT}
 * @param label the same in words
 * @param cells what identifies the row: its key, or its values
 * @param changes a {@link Text#change} for each cell that changed
 * @param places where the row is stored
 */
public record Example(State state, String label, List<Field> cells, List<Field> changes, List<String> places) {
    private static final int UNMARKED_SHOWN = 8;

    /** {@code marked} cells are those that tell why the row differs. They come first, and are always shown. */
    public record Field(String column, Text value, boolean marked) {}

    public Example {
        cells = cells.stream()
                .sorted(Comparator.comparing(cell -> !cell.marked()))
                .toList();
    }

    /** The cells that are shown at once. */
    List<Field> leading() {
        int marked = (int) cells.stream().filter(Field::marked).count();
        // A note about one or two more cells would take as much room as they do.
        return cells.size() <= marked + UNMARKED_SHOWN + 2 ? cells : cells.subList(0, marked + UNMARKED_SHOWN);
    }

    List<Field> rest() {
        return cells.subList(leading().size(), cells.size());
    }
}
