package octa.data.encode;

import java.math.BigDecimal;
import java.time.LocalDate;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.cell.FloatSpellings;
import octa.data.cell.NumberCells;
import octa.data.cell.SeededHash;
import octa.data.column.CellReading;
import octa.data.column.Doubt;
import octa.data.column.NodeRules;

/**
 * Takes out of a column's cells all that is in doubt, and keeps it in their residues. Cells that then differ, differ
 * whatever the truth is. Cells with equal residues too are the same whatever it is.
 */
final class DoubtMask {
    /** The residues of the empty string, and of a cell that may be it or null. */
    static final long EMPTY = 1L << 28;

    static final long BLANK = 1L << 29;

    private static final long SECONDS_PER_DAY = 86_400;
    private static final int MONTHS = 12;

    private final CellReading reading;
    private final boolean hidesValues;
    private final boolean hidesAll;
    private final SeededHash hash;
    private final CellValue cell = new CellValue();

    DoubtMask(CellWriter cells) {
        this.reading = cells.reading;
        this.hidesValues = reading.hidesValues();
        this.hash = cells.hash;
        // Values that are close need not leave traces that are.
        NodeRules rules = cells.node.rules();
        this.hidesAll = reading.doubts().contains(Doubt.OWN_NOTATION)
                || (!rules.tolerances().isEmpty() && (reading.kind().isNumber() || !rules.hasGeneralTolerance()));
    }

    void mergeEmpty(CellColumn out, int size) {
        boolean keepsResidue = reading.doubts().contains(Doubt.NULL_OR_EMPTY);
        for (int row = 0; reading.mergesEmpty() && row < size; row++) {
            if (out.tags[row] == CellKind.EMPTY) {
                out.setNull(row);
                out.residues[row] += keepsResidue ? EMPTY : 0;
            }
        }
    }

    void hideValues(CellColumn out, int size) {
        for (int row = 0; hidesValues && row < size; row++) {
            if (out.kind(row) != CellKind.NULL) {
                out.residues[row] = hash.mix(out.residues[row], out.hashOf(row));
                hide(out, row);
            }
        }
    }

    private void hide(CellColumn out, int row) {
        out.get(row, cell);
        if (hidesAll) {
            out.set(row, CellKind.BOOLEAN, 1);
        } else if (cell.kind == CellKind.TIMESTAMP && cell.isTime()) {
            long trace = reading.zoneStep() > 0
                    ? Math.floorMod(cell.word, (long) reading.zoneStep())
                    : dayBeforeMonth(cell.word);
            out.set(row, CellKind.TIMESTAMP, trace, cell.extra);
        } else if (cell.isNumber()) {
            // The two marks give numbers that are a thousand times each other.
            int bits = reading.kind().floatBits();
            BigDecimal number =
                    (bits > 0 ? FloatSpellings.shortest(cell.toDouble(), bits) : cell.exact()).stripTrailingZeros();
            NumberCells.set(out, row, new BigDecimal(number.unscaledValue(), Math.floorMod(number.scale(), 3)));
        }
    }

    /** The same for a date and for the one with its day and month exchanged. */
    private static long dayBeforeMonth(long seconds) {
        long epochDay = Math.floorDiv(seconds, SECONDS_PER_DAY);
        LocalDate date = LocalDate.ofEpochDay(Math.clamp(epochDay, -Integer.MAX_VALUE, Integer.MAX_VALUE));
        return date.getDayOfMonth() > MONTHS || date.getDayOfMonth() <= date.getMonthValue()
                ? seconds
                : seconds
                        + (LocalDate.of(date.getYear(), date.getDayOfMonth(), date.getMonthValue())
                                                .toEpochDay()
                                        - epochDay)
                                * SECONDS_PER_DAY;
    }
}
