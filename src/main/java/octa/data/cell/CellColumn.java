package octa.data.cell;

import com.dynatrace.hash4j.hashing.HashValue128;

/**
 * The canonical cells of one column of a batch. Each is two numbers, which are equal exactly for equal cells, so the
 * hash needs nothing else. For a cell of over 14 bytes they hold its kind and 120 bits of a seeded hash.
 */
public final class CellColumn {
    private static final int SHORT = 14;
    private static final long LONG_MARK = 0xF0;
    private static final byte[] NO_BYTES = {};

    private final SeededHash hash;

    /** The cell's word, or its first bytes. */
    public long[] words = {};

    /** Its kind in the lowest bits, and above them its extra number, or its length and its other bytes. */
    public long[] tags = {};

    /** What the canonical form left out of a cell whose reading is in doubt, as a hash; 0 for nothing. */
    public long[] residues = {};

    private byte[][] buffers = {};
    private int[] starts = {};
    private int[] ends = {};
    private boolean anyBytes;

    public CellColumn(SeededHash hash) {
        this.hash = hash;
    }

    /** Makes room for this many cells, all of which must then be set. */
    public void start(int size) {
        anyBytes = false;
        if (words.length < size) {
            words = new long[size];
            tags = new long[size];
            residues = new long[size];
            buffers = new byte[size][];
            starts = new int[size];
            ends = new int[size];
        }
    }

    public int kind(int row) {
        return (int) tags[row] & CellKind.MASK;
    }

    public int extra(int row) {
        return (int) (tags[row] >> Integer.SIZE);
    }

    public void setNull(int row) {
        set(row, CellKind.NULL, 0);
    }

    public void set(int row, int kind, long word) {
        words[row] = word;
        tags[row] = kind;
    }

    public void set(int row, int kind, long word, int extra) {
        words[row] = word;
        tags[row] = kind | (long) extra << Integer.SIZE;
    }

    public void setString(int row, byte[] bytes, int from, int to) {
        if (from == to) {
            set(row, CellKind.EMPTY, 0);
        } else {
            setBytes(row, CellKind.STRING, bytes, from, to);
        }
    }

    /** The bytes are not copied. */
    public void setBytes(int row, int kind, byte[] bytes, int from, int to) {
        buffers[row] = bytes;
        starts[row] = from;
        ends[row] = to;
        anyBytes = true;
        int length = to - from;
        if (length > SHORT) {
            HashValue128 value = hash.of(bytes, from, to);
            words[row] = value.getLeastSignificantBits();
            tags[row] = kind | LONG_MARK | value.getMostSignificantBits() << Byte.SIZE;
        } else {
            int first = Math.min(length, Long.BYTES);
            words[row] = TokenBuffer.read(bytes, from, first);
            tags[row] = kind | (long) length << 4 | TokenBuffer.read(bytes, from + first, length - first) << Byte.SIZE;
        }
    }

    /** Takes each cell from a dictionary. */
    public void gather(CellColumn dictionary, int[] ids, int size) {
        gather(dictionary.words, ids, words, size);
        gather(dictionary.tags, ids, tags, size);
        anyBytes = dictionary.anyBytes;
        for (int row = 0; anyBytes && row < size; row++) {
            buffers[row] = dictionary.buffers[ids[row]];
            starts[row] = dictionary.starts[ids[row]];
            ends[row] = dictionary.ends[ids[row]];
        }
    }

    public static void gather(long[] from, int[] ids, long[] into, int size) {
        for (int row = 0; row < size; row++) {
            into[row] = from[ids[row]];
        }
    }

    /** Fills {@code cell}, and returns it. */
    public CellValue get(int row, CellValue cell) {
        boolean bytes = CellKind.hasBytes(kind(row));
        cell.kind = kind(row);
        cell.word = bytes ? 0 : words[row];
        cell.extra = bytes ? 0 : extra(row);
        cell.bytes = bytes ? buffers[row] : NO_BYTES;
        cell.from = bytes ? starts[row] : 0;
        cell.to = bytes ? ends[row] : 0;
        return cell;
    }

    public void write(int row, TokenBuffer out) {
        int kind = kind(row);
        if (CellKind.hasBytes(kind)) {
            out.bytes(kind, buffers[row], starts[row], ends[row]);
        } else {
            out.token(kind, words[row]);
            if (CellKind.hasExtra(kind)) {
                out.token(kind, extra(row));
            }
        }
    }

    /** A 64-bit hash of one cell. */
    public long hashOf(int row) {
        return hash.mix(words[row], tags[row]);
    }
}
