package octa.data.encode;

import java.util.Arrays;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.NumberCells;
import octa.data.column.Zoning;
import octa.format.ColumnVector;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.DataType.Unit;
import org.jspecify.annotations.Nullable;

/** The loops for stored values that are canonical as they are. Most of a large table goes through these. */
final class StoredVectors {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long MILLIS = 1_000;
    private static final long MICROS = 1_000_000;
    private static final long NANOS = 1_000_000_000;

    private StoredVectors() {}

    /** Returns false, and sets nothing that counts, if the values need a closer look. Nulls are the caller's to set. */
    static boolean longs(ColumnVector.Longs vector, int size, CellColumn out, CellWriter cells, Zoning zoning) {
        long[] values = vector.values();
        switch (vector.type()) {
            case Simple.BOOLEAN -> copy(values, size, out, CellKind.BOOLEAN);
            case Simple.INT8, Simple.INT16, Simple.INT32, Simple.INT64, Simple.UINT8, Simple.UINT16, Simple.UINT32 ->
                copy(values, size, out, CellKind.INTEGER);
            case DataType.Decimal decimal -> {
                for (int row = 0; row < size; row++) {
                    NumberCells.set(out, row, values[row], decimal.scale());
                }
            }
            case Simple.DATE32 -> {
                if (!cells.keeps(Zoning.LOCAL) || !within(values, size, Integer.MAX_VALUE)) {
                    return false;
                }
                cells.note(Zoning.LOCAL);
                for (int row = 0; row < size; row++) {
                    out.set(row, CellKind.TIMESTAMP, values[row] * SECONDS_PER_DAY);
                }
            }
            case DataType.Timestamp time -> {
                if (!cells.keeps(zoning) || !within(values, size, Long.MAX_VALUE)) {
                    return false;
                }
                cells.note(zoning);
                timestamps(values, size, out, time.unit());
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void copy(long[] values, int size, CellColumn out, int kind) {
        System.arraycopy(values, 0, out.words, 0, size);
        Arrays.fill(out.tags, 0, size, kind);
    }

    /** False if a value may stand for infinity. */
    private static boolean within(long[] values, int size, long limit) {
        boolean within = true;
        for (int row = 0; row < size; row++) {
            within &= values[row] < limit && values[row] > -limit;
        }
        return within;
    }

    /** Dividing by a constant is several times quicker than by a variable. */
    private static void timestamps(long[] values, int size, CellColumn out, Unit unit) {
        for (int row = 0; row < size; row++) {
            long count = values[row];
            if (unit == Unit.MICROSECOND) {
                long seconds = Math.floorDiv(count, MICROS);
                out.set(row, CellKind.TIMESTAMP, seconds, (int) ((count - seconds * MICROS) * MILLIS));
            } else if (unit == Unit.MILLISECOND) {
                long seconds = Math.floorDiv(count, MILLIS);
                out.set(row, CellKind.TIMESTAMP, seconds, (int) ((count - seconds * MILLIS) * MICROS));
            } else if (unit == Unit.NANOSECOND) {
                long seconds = Math.floorDiv(count, NANOS);
                out.set(row, CellKind.TIMESTAMP, seconds, (int) (count - seconds * NANOS));
            } else {
                out.set(row, CellKind.TIMESTAMP, count);
            }
        }
    }

    static void doubles(double[] values, int size, CellColumn out) {
        for (int row = 0; row < size; row++) {
            NumberCells.set(out, row, values[row]);
        }
    }

    static void strings(ColumnVector.Binaries vector, int size, CellColumn out) {
        byte[] bytes = vector.bytes();
        int[] starts = vector.starts();
        int[] ends = vector.ends();
        for (int row = 0; row < size; row++) {
            out.setString(row, bytes, starts[row], ends[row]);
        }
    }

    /** Without a branch, since nulls come in no order that the processor could foresee. */
    static void nulls(boolean @Nullable [] nulls, int size, CellColumn out) {
        long[] words = out.words;
        long[] tags = out.tags;
        for (int row = 0; nulls != null && row < size; row++) {
            long keep = nulls[row] ? 0 : -1;
            words[row] &= keep;
            tags[row] &= keep;
        }
    }
}
