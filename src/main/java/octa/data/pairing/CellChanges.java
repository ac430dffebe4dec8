package octa.data.pairing;

import java.util.Arrays;
import java.util.List;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.column.Closeness;
import octa.data.column.PlanColumn;
import org.jspecify.annotations.Nullable;

/** Finds the cells in which two rows differ by more than their tolerances. One thread uses it for each pair in turn. */
final class CellChanges {
    private final PairedTables tables;
    private final @Nullable Closeness[] tolerances;
    private final int[] columns;
    private final int[] oldPlaces;
    private final int[] newPlaces;
    private final CellValue one = new CellValue();
    private final CellValue other = new CellValue();
    private int count;

    CellChanges(PairedTables tables) {
        List<PlanColumn> compared = tables.plan().compared();
        this.tables = tables;
        this.tolerances = new Closeness[compared.size()];
        for (int column = 0; column < tolerances.length; column++) {
            tolerances[column] =
                    tables.tolerances().get(compared.get(column).node().id()).orElse(null);
        }
        this.columns = new int[compared.size()];
        this.oldPlaces = new int[columns.length];
        this.newPlaces = new int[columns.length];
    }

    /** Returns how many cells differ. */
    int find(Suspect older, Suspect newer) {
        byte[] was = older.bytes();
        byte[] now = newer.bytes();
        int a = older.cells();
        int b = newer.cells();
        count = 0;
        for (int column = 0; ; column++) {
            int alike = Arrays.mismatch(was, a, older.cellsEnd(), now, b, newer.cellsEnd());
            if (alike < 0) {
                return count;
            }
            // Up to there both rows have the same tokens, so only one need be stepped through.
            int start = a;
            for (int next = CellValue.skip(was, a); next <= start + alike; next = CellValue.skip(was, a)) {
                a = next;
                column++;
            }
            b += a - start;
            columns[count] = column;
            oldPlaces[count] = a;
            newPlaces[count] = b;
            a = one.read(was, a);
            b = other.read(now, b);
            count += isClose(tolerances[column]) ? 0 : 1;
        }
    }

    int column(int change) {
        return columns[change];
    }

    CellValue older(int change, Suspect row, CellValue into) {
        into.read(row.bytes(), oldPlaces[change]);
        return into;
    }

    CellValue newer(int change, Suspect row, CellValue into) {
        into.read(row.bytes(), newPlaces[change]);
        return into;
    }

    private boolean isClose(@Nullable Closeness tolerance) {
        if (one.kind != CellKind.NESTED || other.kind != CellKind.NESTED) {
            return tolerance != null && tolerance.holds(one, other);
        }
        int oldEnd = one.to;
        int newEnd = other.to;
        int a = one.from;
        int b = other.from;
        Closeness next = null;
        while (a < oldEnd && b < newEnd) {
            a = one.read(one.bytes, a);
            b = other.read(other.bytes, b);
            if (!one.isSame(other) && (next == null || !next.holds(one, other))) {
                return false;
            }
            next = one.kind == CellKind.LOOSE
                    ? tables.tolerances().get((int) one.word).orElse(null)
                    : null;
        }
        return a == oldEnd && b == newEnd;
    }
}
