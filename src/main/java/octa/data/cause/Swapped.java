package octa.data.cause;

import java.time.LocalDate;
import java.util.Optional;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.model.Cause;

/** A day and a month that changed places. With any other key, this column and the one of that number did. */
final class Swapped implements ChangePattern {
    private static final int DAY_AND_MONTH = -1;
    private static final long DAY = 86_400;
    private static final long YEAR = 366 * DAY;

    @Override
    public void look(CellValue older, CellValue newer, PatternCounts counts) {
        long apart = Math.abs(older.word - newer.word);
        if (older.kind == CellKind.TIMESTAMP
                && newer.kind == CellKind.TIMESTAMP
                && apart % DAY == 0
                && apart < YEAR
                && older.extra == newer.extra
                && older.isTime()
                && Math.abs(older.word) < 10_000 * YEAR) {
            LocalDate was = LocalDate.ofEpochDay(Math.floorDiv(older.word, DAY));
            LocalDate now = LocalDate.ofEpochDay(Math.floorDiv(newer.word, DAY));
            if (was.getYear() == now.getYear()
                    && was.getDayOfMonth() == now.getMonthValue()
                    && was.getMonthValue() == now.getDayOfMonth()) {
                counts.add(DAY_AND_MONTH);
            }
        }
    }

    @Override
    public Optional<Cause> explain(PatternCounts counts, Subject subject) {
        // Two columns of few values often pass each other by chance, unless they do so wherever they change.
        return counts.commonest(
                        count -> count.key == DAY_AND_MONTH || count.isVaried() || count.rows == subject.changed())
                .map(count -> subject.cause(
                        "swapped",
                        count.rows,
                        count.key == DAY_AND_MONTH
                                ? subject.column() + " has its day and month exchanged"
                                : subject.column() + " changed places with "
                                        + subject.columns().get((int) count.key),
                        null));
    }
}
