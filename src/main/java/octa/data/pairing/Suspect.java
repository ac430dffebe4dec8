package octa.data.pairing;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import octa.data.cell.TokenBuffer;
import octa.storage.io.Spool;

/**
 * A row in a bucket that differs, as a range of an array: a header, the tokens of its cells, and then the text of those
 * cells that their tokens do not show as their file has them.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Suspect(byte[] bytes, int at) {
    private static final int CELLS_END = 4;
    private static final int KEY_HIGH = 8;
    private static final int KEY_LOW = 16;
    private static final int PLACE = 24;
    public static final int HEADER = 36;
    private static final int PART = 32;

    /** Brings together the rows of one key, and among them the equal rows. */
    static final Comparator<Suspect> BY_KEY = (one, other) -> {
        int order = Long.compare(one.keyLow(), other.keyLow());
        order = order != 0 ? order : Long.compare(one.keyHigh(), other.keyHigh());
        return order != 0
                ? order
                : Arrays.compare(one.bytes, one.cells(), one.cellsEnd(), other.bytes, other.cells(), other.cellsEnd());
    };

    static final Comparator<Suspect> BY_PLACE =
            Comparator.comparingInt(Suspect::part).thenComparingLong(Suspect::number);

    static final Spool.Codec<Suspect> ON_DISK = new Spool.Codec<>() {
        @Override
        public void write(DataOutput out, Suspect row) throws IOException {
            out.writeInt(row.length());
            out.write(row.bytes, row.at, row.length());
        }

        @Override
        public Suspect read(DataInput in) throws IOException {
            var bytes = new byte[in.readInt()];
            in.readFully(bytes);
            return new Suspect(bytes, 0);
        }
    };

    /** Fills in the header of the row that was written from {@code at} on. Without a key, its hash is the row's. */
    public static void finish(TokenBuffer out, int at, int cellsEnd, long keyHigh, long keyLow, int part, long number) {
        byte[] bytes = out.array();
        TokenBuffer.INTS.set(bytes, at, out.length() - at);
        TokenBuffer.INTS.set(bytes, at + CELLS_END, cellsEnd - at);
        TokenBuffer.LONGS.set(bytes, at + KEY_HIGH, keyHigh);
        TokenBuffer.LONGS.set(bytes, at + KEY_LOW, keyLow);
        TokenBuffer.LONGS.set(bytes, at + PLACE, number);
        TokenBuffer.INTS.set(bytes, at + PART, part);
    }

    int length() {
        return (int) TokenBuffer.INTS.get(bytes, at);
    }

    int cells() {
        return at + HEADER;
    }

    int cellsEnd() {
        return at + (int) TokenBuffer.INTS.get(bytes, at + CELLS_END);
    }

    long keyHigh() {
        return (long) TokenBuffer.LONGS.get(bytes, at + KEY_HIGH);
    }

    long keyLow() {
        return (long) TokenBuffer.LONGS.get(bytes, at + KEY_LOW);
    }

    /** The place of its part in the list of parts, in which the old side's come first. */
    int part() {
        return (int) TokenBuffer.INTS.get(bytes, at + PART);
    }

    long number() {
        return (long) TokenBuffer.LONGS.get(bytes, at + PLACE);
    }

    boolean hasKeyOf(Suspect other) {
        return keyLow() == other.keyLow() && keyHigh() == other.keyHigh();
    }

    boolean hasCellsOf(Suspect other) {
        return Arrays.equals(bytes, cells(), cellsEnd(), other.bytes, other.cells(), other.cellsEnd());
    }

    Suspect copy() {
        return new Suspect(Arrays.copyOfRange(bytes, at, at + length()), 0);
    }
}
