package octa.data.match;

import com.dynatrace.hash4j.hashing.HashValue128;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import octa.format.Value;
import octa.storage.io.Spool;
import org.jspecify.annotations.Nullable;

/**
 * A row in a bucket that differs.
 *
 * @param keyHigh with {@code keyLow}, the hash of the key; without a key, that of the row
 * @param part the place of its part in the list of parts, in which the old side's come first
 * @param encoded the row's bytes, which only a comparison by key needs
 * @param cells its values, if memory allowed keeping them
 */
@SuppressWarnings("ArrayRecordComponent")
record Suspect(
        long keyHigh,
        long keyLow,
        long rowHigh,
        long rowLow,
        int part,
        long number,
        byte[] encoded,
        @Nullable List<Value> cells) {
    static final byte[] NOT_ENCODED = {};

    /** Brings together the rows of one key, and among them the equal rows. */
    static final Comparator<Suspect> BY_HASH = (one, other) -> {
        int order = Long.compare(one.keyHigh, other.keyHigh);
        order = order != 0 ? order : Long.compare(one.keyLow, other.keyLow);
        order = order != 0 ? order : Long.compare(one.rowHigh, other.rowHigh);
        order = order != 0 ? order : Long.compare(one.rowLow, other.rowLow);
        return order != 0 ? order : byPlace(one, other);
    };

    Suspect(HashValue128 key, HashValue128 row, int part, long number, byte[] encoded, @Nullable List<Value> cells) {
        this(
                key.getMostSignificantBits(),
                key.getLeastSignificantBits(),
                row.getMostSignificantBits(),
                row.getLeastSignificantBits(),
                part,
                number,
                encoded,
                cells);
    }

    static int byPlace(Suspect one, Suspect other) {
        return one.part != other.part ? Integer.compare(one.part, other.part) : Long.compare(one.number, other.number);
    }

    boolean hasKeyOf(Suspect other) {
        return keyHigh == other.keyHigh && keyLow == other.keyLow;
    }

    boolean hasRowOf(Suspect other) {
        return rowHigh == other.rowHigh && rowLow == other.rowLow;
    }

    /** The cells are not written. They are read again for the few rows that become examples. */
    record OnDisk(boolean keyed) implements Spool.Codec<Suspect> {
        @Override
        public void write(DataOutput out, Suspect row) throws IOException {
            out.writeLong(row.rowHigh);
            out.writeLong(row.rowLow);
            out.writeInt(row.part);
            out.writeLong(row.number);
            if (keyed) {
                out.writeLong(row.keyHigh);
                out.writeLong(row.keyLow);
                out.writeInt(row.encoded.length);
                out.write(row.encoded);
            }
        }

        @Override
        public Suspect read(DataInput in) throws IOException {
            long high = in.readLong();
            long low = in.readLong();
            int part = in.readInt();
            long number = in.readLong();
            if (!keyed) {
                return new Suspect(high, low, high, low, part, number, NOT_ENCODED, null);
            }
            long keyHigh = in.readLong();
            long keyLow = in.readLong();
            byte[] encoded = new byte[in.readInt()];
            in.readFully(encoded);
            return new Suspect(keyHigh, keyLow, high, low, part, number, encoded, null);
        }
    }
}
