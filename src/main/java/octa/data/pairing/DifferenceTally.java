package octa.data.pairing;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import octa.data.cause.ColumnTally;
import octa.data.cell.CellValue;
import octa.data.column.PlanColumn;
import octa.data.model.Both;
import octa.data.model.Role;
import org.jspecify.annotations.Nullable;

/** Counts the rows that differ. One thread fills it, and {@link #add(DifferenceTally)} joins those of many. */
final class DifferenceTally {
    /** Looking for two columns that changed places takes the square of the number that changed. */
    private static final int MAX_SWAPPED = 12;

    private final PairedTables tables;
    private final ExampleChoice examples;
    private final CellChanges changes;
    private final boolean[] valuesKnown;
    private final CellValue was = new CellValue();
    private final CellValue now = new CellValue();
    private final CellValue other = new CellValue();

    final @Nullable ColumnTally[] columns;
    final Both<LoneRows> lone;
    final Map<Role, Suspect> repeatedKey = new EnumMap<>(Role.class);
    long changed;

    /** Whether any rows were not exactly equal, even if a tolerance then let them pass. */
    boolean sawDifference;

    DifferenceTally(PairedTables tables, ExampleChoice examples, RowReading reading) {
        List<PlanColumn> compared = tables.plan().compared();
        this.tables = tables;
        this.examples = examples;
        this.changes = new CellChanges(tables);
        this.columns = new ColumnTally[compared.size()];
        this.valuesKnown = new boolean[compared.size()];
        for (int column = 0; column < valuesKnown.length; column++) {
            valuesKnown[column] =
                    !tables.encoding().of(compared.get(column).node()).hidesValues();
        }
        this.lone = Both.each(_ -> new LoneRows(tables, reading));
    }

    /** Two rows with one key, which may be equal. */
    void addPair(Suspect older, Suspect newer) {
        int count = changes.find(older, newer);
        if (count == 0) {
            sawDifference = sawDifference || !older.hasCellsOf(newer);
            return;
        }
        sawDifference = true;
        changed++;
        for (int change = 0; change < count; change++) {
            int column = changes.column(change);
            column(column)
                    .add(changes.older(change, older, was), changes.newer(change, newer, now), valuesKnown[column]);
            for (int next = 0; count <= MAX_SWAPPED && next < count; next++) {
                if (next != change
                        && valuesKnown[column]
                        && was.isSame(changes.newer(next, newer, other))
                        && now.isSame(changes.older(next, older, other))) {
                    column(column).swappedWith(changes.column(next), was);
                }
            }
        }
        examples.offer(older, newer, changes, count);
    }

    /** A row that an unread part of the other side may hold is not known to differ. */
    void addLoneRow(Suspect row) {
        Role side = tables.side(row);
        sawDifference = true;
        lone.get(side).add(row);
        if (!tables.unread().get(side.other())) {
            examples.offer(row);
        }
    }

    void addCopies(Role side, long rows) {
        lone.get(side).copies += rows;
    }

    void sawDifference() {
        sawDifference = true;
    }

    void repeatsKey(Suspect row) {
        Suspect known = repeatedKey.get(tables.side(row));
        if (known == null || Suspect.BY_PLACE.compare(row, known) < 0) {
            repeatedKey.put(tables.side(row), row.copy());
        }
    }

    private ColumnTally column(int column) {
        ColumnTally tally = columns[column];
        if (tally == null) {
            tally = new ColumnTally();
            columns[column] = tally;
        }
        return tally;
    }

    void add(DifferenceTally more) {
        changed += more.changed;
        sawDifference |= more.sawDifference;
        more.repeatedKey.values().forEach(this::repeatsKey);
        Stream.of(Role.values()).forEach(side -> lone.get(side).add(more.lone.get(side)));
        for (int column = 0; column < columns.length; column++) {
            ColumnTally tally = more.columns[column];
            if (tally != null) {
                column(column).add(tally);
            }
        }
    }
}
