package octa.report.compare;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.Status;
import octa.report.Cell;
import octa.report.Words;
import octa.storage.model.Entry;

/** A comparison's columns, and a row as their cells. */
public final class CompareColumns {
    public record Definition(String name, String type) {}

    private final List<String> labels;
    private final String allLabels;

    /** Files written together share their second, so its text is kept. */
    private long lastSecond = Long.MIN_VALUE;

    private Cell lastTime = Cell.NULL;

    CompareColumns(List<String> labels) {
        this.labels = labels;
        this.allLabels = String.join(", ", labels);
    }

    List<Definition> definitions() {
        List<Definition> columns = new ArrayList<>();
        for (String name : List.of("path", "status", "in", "missing from")) {
            columns.add(new Definition(name, "Utf8"));
        }
        for (String label : labels) {
            columns.add(new Definition("size: " + label, "Int64"));
            columns.add(new Definition("modified: " + label, "Timestamp(Microsecond, None)"));
            columns.add(new Definition("hash: " + label, "Utf8"));
        }
        return columns;
    }

    List<Cell> cells(Row row) {
        boolean same = row.status() == Status.SAME;
        List<Cell> cells = new ArrayList<>(4 + 3 * labels.size());
        cells.add(Cell.of(row.path().toString()));
        cells.add(Cell.of(row.status().id()));
        cells.add(Cell.of(same ? allLabels : String.join(", ", labelsOf(row, labels, Copy.Listed.class))));
        cells.add(Cell.of(same ? "" : String.join(", ", labelsOf(row, labels, Copy.Absent.class))));
        for (Copy copy : row.copies()) {
            Copy.Listed listed = copy instanceof Copy.Listed file ? file : null;
            cells.add(listed == null || listed.size() == Entry.UNKNOWN_SIZE ? Cell.NULL : Cell.of(listed.size()));
            cells.add(listed == null ? Cell.NULL : time(listed.entry().modifiedNanos()));
            cells.add(copy instanceof Copy.Checked checked ? Cell.of(checked.hash()) : Cell.NULL);
        }
        return cells;
    }

    /** The labels of the folders whose copy is of one kind. */
    static List<String> labelsOf(Row row, List<String> labels, Class<? extends Copy> kind) {
        List<String> found = new ArrayList<>();
        for (int i = 0; i < labels.size(); i++) {
            if (kind.isInstance(row.copies().get(i))) {
                found.add(labels.get(i));
            }
        }
        return found;
    }

    private Cell time(long nanos) {
        if (nanos == Entry.UNKNOWN_TIME) {
            return Cell.NULL;
        }
        long second = Math.floorDiv(nanos, 1_000_000_000L);
        if (second != lastSecond) {
            lastSecond = second;
            lastTime = Cell.of(Words.utc(Instant.ofEpochSecond(second)));
        }
        return lastTime;
    }
}
