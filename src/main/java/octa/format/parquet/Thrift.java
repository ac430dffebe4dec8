package octa.format.parquet;

import java.util.UUID;
import octa.format.FormatException;
import octa.format.support.Cursor;
import octa.format.support.Slice;

/** Steps over the fields of a struct in Thrift's compact protocol without decoding them, to find the bytes of a few. */
final class Thrift {
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int I32 = 5;
    private static final int I64 = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int STRUCT = 12;
    private static final int UUID = 13;

    /** In a list's first byte, for "the size follows". */
    private static final int LONG_LIST = 15;

    private static final int MAX_DEPTH = 64;

    private final Cursor in;
    private int id;
    private int type;

    Thrift(Cursor in) {
        this.in = in;
    }

    /** Moves to the next field, whose value must then be read or skipped. False at the struct's end. */
    boolean next() throws FormatException {
        int header = in.unsignedByte();
        type = header & 0xF;
        if (type == 0) {
            return false;
        }
        id = header >> 4 == 0 ? (int) in.zigzag() : id + (header >> 4);
        return true;
    }

    int id() {
        return id;
    }

    Slice binary() throws FormatException {
        expect(type == BINARY);
        return in.take(in.varint());
    }

    /** Skips a list, and returns its bytes for {@link #structCount}. */
    Slice list() throws FormatException {
        expect(type == LIST);
        int mark = in.mark();
        skip();
        return in.since(mark);
    }

    /** Reads the start of a list of structs. */
    static int structCount(Cursor in) throws FormatException {
        int header = in.unsignedByte();
        int size = listSize(in, header);
        if (size > 0 && (header & 0xF) != STRUCT) {
            throw in.corrupt("has a list of the wrong type");
        }
        return size;
    }

    void skip() throws FormatException {
        // A field holds a boolean in its header.
        if (type > FALSE) {
            skip(type, 0);
        }
    }

    private void skip(int kind, int depth) throws FormatException {
        if (depth > MAX_DEPTH) {
            throw in.corrupt("nests deeper than Parquet's metadata does");
        }
        switch (kind) {
            case TRUE, FALSE, BYTE -> in.skip(1);
            case I16, I32, I64 -> in.varint();
            case DOUBLE -> in.skip(8);
            case UUID -> in.skip(16);
            case BINARY -> in.skip(in.varint());
            case LIST, SET -> skipList(depth + 1);
            case MAP -> skipMap(depth + 1);
            case STRUCT -> skipStruct(depth + 1);
            default -> throw in.corrupt("has a value of no known type");
        }
    }

    private void skipList(int depth) throws FormatException {
        int header = in.unsignedByte();
        for (int left = listSize(in, header); left > 0; left--) {
            skip(header & 0xF, depth);
        }
    }

    private void skipMap(int depth) throws FormatException {
        int size = in.checked(in.varint());
        int kinds = size == 0 ? 0 : in.unsignedByte();
        for (int left = size; left > 0; left--) {
            skip(kinds >> 4, depth);
            skip(kinds & 0xF, depth);
        }
    }

    private void skipStruct(int depth) throws FormatException {
        for (int header = in.unsignedByte(); (header & 0xF) != 0; header = in.unsignedByte()) {
            if (header >> 4 == 0) {
                in.varint();
            }
            if ((header & 0xF) > FALSE) {
                skip(header & 0xF, depth);
            }
        }
    }

    private static int listSize(Cursor in, int header) throws FormatException {
        return in.checked(header >> 4 == LONG_LIST ? in.varint() : header >> 4);
    }

    private void expect(boolean rightType) throws FormatException {
        if (!rightType) {
            throw in.corrupt("has a field of the wrong type");
        }
    }
}
