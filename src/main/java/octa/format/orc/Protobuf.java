package octa.format.orc;

import octa.format.FormatException;
import octa.format.support.Cursor;
import octa.format.support.Slice;

/** Reads one Protocol Buffers message, field by field. docs/binary-formats.md says why it is not the library. */
final class Protobuf {
    private static final int VARINT = 0;
    private static final int FIXED64 = 1;
    private static final int BYTES = 2;
    private static final int FIXED32 = 5;

    private final Cursor in;
    private long tag;

    Protobuf(Cursor in) {
        this.in = in;
    }

    /** Moves to the next field, whose value must then be read or skipped. False at the message's end. */
    boolean next() throws FormatException {
        if (in.remaining() == 0) {
            return false;
        }
        tag = in.varint();
        if (id() <= 0) {
            throw in.corrupt("has a field with no number");
        }
        return true;
    }

    int id() {
        return (int) (tag >>> 3);
    }

    /** A repeated number is written either as many fields, or packed into one field of bytes. */
    boolean isPacked() {
        return wireType() == BYTES;
    }

    long number() throws FormatException {
        expect(VARINT);
        return in.varint();
    }

    /** For the fields that ORC declares as 32 bits. */
    int smallNumber() throws FormatException {
        long number = number();
        if (number < 0 || number > Integer.MAX_VALUE) {
            throw in.corrupt("holds a number that is too large");
        }
        return (int) number;
    }

    Slice bytes() throws FormatException {
        expect(BYTES);
        return in.take(in.varint());
    }

    void skip() throws FormatException {
        switch (wireType()) {
            case VARINT -> in.varint();
            case FIXED64 -> in.skip(8);
            case BYTES -> in.skip(in.varint());
            case FIXED32 -> in.skip(4);
            default -> throw in.corrupt("has a value of no known type");
        }
    }

    private int wireType() {
        return (int) (tag & 7);
    }

    private void expect(int wireType) throws FormatException {
        if (wireType() != wireType) {
            throw in.corrupt("has a field of the wrong type");
        }
    }
}
