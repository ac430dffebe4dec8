package octa.data.cause;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.cell.ValueText;
import octa.data.model.Cause;
import octa.data.model.Role;
import octa.schema.DataType.Simple;

/** One value that became null, or that null became. A key is the value's hash, and its lowest bit the side with the null. */
final class Nulled implements ChangePattern {
    private static final String EMPTY = "the empty string";

    /** One row is enough for a value that people write for "none". */
    private static final Pattern STAND_IN = Pattern.compile(
            "(?i)0|-1|nan|null|none|n/?a|\\\\N|-|0000-00-00.*|0001-01-01.*|1900-01-01.*|1970-01-01.*|9999-12-31.*");

    private static final int LONGEST = 60;

    @Override
    public void look(CellValue older, CellValue newer, PatternCounts counts) {
        CellValue value = older.isNull() ? newer : older;
        if (older.isNull() == newer.isNull() || value.kind == CellKind.NESTED || value.to - value.from > LONGEST) {
            return;
        }
        long hash = value.word * 0x9E3779B97F4A7C15L + 31L * value.extra + value.kind;
        for (int at = value.from; at < value.to; at++) {
            hash = (hash ^ value.bytes[at]) * 0x100000001B3L;
        }
        PatternCounts.Count count = counts.add(hash << 1 | (older.isNull() ? 0 : 1));
        if (count.label.isEmpty()) {
            count.label =
                    value.kind == CellKind.EMPTY ? EMPTY : Objects.requireNonNull(ValueText.of(value, Simple.DATE32));
        }
    }

    @Override
    public Optional<Cause> explain(PatternCounts counts, Subject subject) {
        return counts.commonest(count -> count.rows > 2
                        || count.label.equals(EMPTY)
                        || STAND_IN.matcher(count.label).matches())
                .map(count -> {
                    Role holder = (count.key & 1) == 1 ? Role.OLD : Role.NEW;
                    String option = count.label.equals(EMPTY)
                            ? "--empty-is-null"
                            : subject.writtenAsCells().get(holder) ? Subject.option("--null-value", count.label) : null;
                    String change = holder == Role.OLD ? count.label + " to null" : "null to " + count.label;
                    return subject.cause("nulled", count.rows, subject.column() + " went from " + change, option);
                });
    }
}
