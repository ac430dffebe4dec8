package octa.format.support;

import octa.format.FormatException;

/** Steps through a footer, and checks each length against its end. */
public final class Cursor {
    private final byte[] bytes;
    private final int end;
    private final String part;
    private int position;

    /** {@code part} names the bytes in a reason, as in "footer". */
    public Cursor(Slice slice, String part) {
        this.bytes = slice.bytes;
        this.position = slice.from;
        this.end = slice.to;
        this.part = part;
    }

    public int remaining() {
        return end - position;
    }

    public int unsignedByte() throws FormatException {
        if (position == end) {
            throw corrupt("ends in the middle of a value");
        }
        return bytes[position++] & 0xFF;
    }

    public long varint() throws FormatException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = unsignedByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw corrupt("holds a number that is too long");
    }

    public long zigzag() throws FormatException {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }

    /** A declared number of bytes, or of items of at least one byte each, once it is known to fit. */
    public int checked(long count) throws FormatException {
        if (count < 0 || count > end - position) {
            throw corrupt("declares a length that runs past its end");
        }
        return (int) count;
    }

    public void skip(long length) throws FormatException {
        position += checked(length);
    }

    public Slice take(long length) throws FormatException {
        int start = position;
        skip(length);
        return since(start);
    }

    /** A mark for {@link #since}. */
    public int mark() {
        return position;
    }

    public Slice since(int mark) {
        return new Slice(bytes, mark, position);
    }

    public FormatException corrupt(String predicate) {
        return Refusals.corrupt("the " + part + " " + predicate);
    }
}
