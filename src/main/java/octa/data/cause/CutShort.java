package octa.data.cause;

import java.util.Arrays;
import java.util.Optional;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.model.Cause;

/** Text that ends early. A key is twice its length, plus one if that is in characters and not in bytes. */
final class CutShort implements ChangePattern {
    @Override
    public void look(CellValue older, CellValue newer, PatternCounts counts) {
        int length = newer.to - newer.from;
        if (older.kind == CellKind.STRING
                && newer.kind == CellKind.STRING
                && length < older.to - older.from
                && Arrays.equals(older.bytes, older.from, older.from + length, newer.bytes, newer.from, newer.to)) {
            String text = newer.text();
            counts.add(2L * text.codePointCount(0, text.length()) + 1);
            counts.add(2L * length);
        }
    }

    @Override
    public Optional<Cause> explain(PatternCounts counts, Subject subject) {
        return counts.commonest(_ -> true).map(best -> {
            PatternCounts.Count count = counts.commonest(other -> other.key % 2 == 1 && other.rows == best.rows)
                    .orElse(best);
            String length = Subject.number(count.key / 2)
                    + (count.key % 2 == 1 ? " character" : " byte")
                    + (count.key < 4 ? "" : "s");
            return subject.cause("cut", count.rows, subject.column() + " ends after " + length, null);
        });
    }
}
