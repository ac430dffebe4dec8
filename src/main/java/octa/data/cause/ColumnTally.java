package octa.data.cause;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import octa.data.cell.CellKind;
import octa.data.cell.CellValue;
import octa.data.cell.ValueText;
import octa.data.model.Cause;
import octa.data.model.ColumnChange;
import org.jspecify.annotations.Nullable;

/** The changes in one column. One thread fills it, and {@link #add(ColumnTally)} joins those of many. */
public final class ColumnTally {
    /** Where two explain as many rows, the first is given. */
    private static final List<ChangePattern> PATTERNS = List.of(
            new Swapped(),
            new Nulled(),
            new Shifted(),
            new Rounded(),
            new Scaled(),
            Respelled.TRIMMED,
            Respelled.CASE,
            Respelled.ZEROS,
            new Miscoded(),
            new CutShort());

    /** The places in that list of the patterns that a pair of each sort can show. */
    private static final int[] FOR_NULLS = {1};

    private static final int[] FOR_TIMES = {0, 2, 3};
    private static final int[] FOR_NUMBERS = {3, 4};
    private static final int[] FOR_TEXT = {5, 6, 7, 8, 9};

    private final PatternCounts[] counts = new PatternCounts[PATTERNS.size()];
    private long changed;
    private long becameNull;
    private long wasNull;
    private @Nullable BigDecimal largest;
    private double nearLargest = -1;
    private boolean largestIsTime;

    public ColumnTally() {
        Arrays.setAll(counts, _ -> new PatternCounts());
    }

    /** Without {@code valuesKnown}, the cells are only traces of values, and show no more than that they differ. */
    public void add(CellValue older, CellValue newer, boolean valuesKnown) {
        changed++;
        becameNull += newer.isNull() ? 1 : 0;
        wasNull += older.isNull() ? 1 : 0;
        if (!valuesKnown) {
            return;
        }
        int[] patterns = FOR_TEXT;
        if (older.isNull() || newer.isNull()) {
            patterns = FOR_NULLS;
        } else if (older.isNumber() && newer.isNumber()) {
            patterns = FOR_NUMBERS;
            boolean whole =
                    older.kind == CellKind.INTEGER && newer.kind == CellKind.INTEGER && (older.word ^ newer.word) >= 0;
            measure(older, newer, whole ? (double) (older.word - newer.word) : older.toDouble() - newer.toDouble());
        } else if (older.isTime() && newer.isTime() && older.kind == newer.kind) {
            patterns = FOR_TIMES;
            measure(older, newer, (double) older.word - (double) newer.word + (older.extra - newer.extra) / 1e9);
        }
        for (int pattern : patterns) {
            PATTERNS.get(pattern).look(older, newer, counts[pattern]);
        }
    }

    /** In this row it has the old value of another column, and that has this one's. */
    public void swappedWith(int column, CellValue older) {
        counts[0]
                .add(column)
                .witness(older.word
                        ^ ByteBuffer.wrap(older.bytes, older.from, older.to - older.from)
                                .hashCode());
    }

    private void measure(CellValue older, CellValue newer, double difference) {
        if (Math.abs(difference) > nearLargest) {
            nearLargest = Math.abs(difference);
            BigDecimal apart = older.decimal().subtract(newer.decimal());
            // A double and a decimal that are spelled alike differ only in their exact values.
            keepLargest((apart.signum() == 0 ? older.exact().subtract(newer.exact()) : apart).abs(), older.isTime());
        }
    }

    private void keepLargest(@Nullable BigDecimal difference, boolean isTime) {
        if (difference != null && (largest == null || difference.compareTo(largest) > 0)) {
            largest = difference;
            largestIsTime = isTime;
        }
    }

    public void add(ColumnTally other) {
        changed += other.changed;
        becameNull += other.becameNull;
        wasNull += other.wasNull;
        keepLargest(other.largest, other.largestIsTime);
        for (int pattern = 0; pattern < counts.length; pattern++) {
            counts[pattern].add(other.counts[pattern]);
        }
    }

    public long changed() {
        return changed;
    }

    public ColumnChange result(Subject subject) {
        Cause best = null;
        for (int pattern = 0; pattern < counts.length; pattern++) {
            Cause cause =
                    PATTERNS.get(pattern).explain(counts[pattern], subject).orElse(null);
            if (cause != null && 2 * cause.rows() >= changed && (best == null || cause.rows() > best.rows())) {
                best = cause;
            }
        }
        BigDecimal shown = largest == null ? null : new BigDecimal(ValueText.decimal(largest.stripTrailingZeros()));
        return new ColumnChange(
                subject.column(),
                changed,
                becameNull,
                wasNull,
                shown,
                largest != null && largestIsTime ? "seconds" : null,
                best);
    }
}
