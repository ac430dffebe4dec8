package octa.format.orc;

import octa.format.FormatException;
import octa.format.support.Cursor;
import octa.format.support.Refusals;
import octa.format.support.Slice;

/**
 * The uncompressed message at the end of an ORC file, which says how to read the footer before it.
 *
 * @param blockSize the most bytes that one compressed chunk gives
 * @param trailer the bytes after the footer: this message and its length
 */
record PostScript(long footerLength, OrcCodec compression, int blockSize, int trailer) {
    private static final int DEFAULT_BLOCK_SIZE = 256 << 10;

    /** A chunk's header has 23 bits for its length. */
    private static final int MAX_BLOCK_SIZE = 1 << 23;

    static PostScript ofTail(Slice tail) throws FormatException {
        int length = tail.unsignedByte(tail.length() - 1);
        if (length >= tail.length()) {
            throw Refusals.corrupt("it declares a postscript that is longer than the file");
        }
        long footerLength = 0;
        long blockSize = DEFAULT_BLOCK_SIZE;
        int compression = 0;
        var fields = new Protobuf(new Cursor(tail.part(tail.length() - 1 - length, length), "postscript"));
        while (fields.next()) {
            switch (fields.id()) {
                case 1 -> footerLength = fields.number();
                case 2 -> compression = fields.smallNumber();
                case 3 -> blockSize = fields.number();
                default -> fields.skip();
            }
        }
        return new PostScript(
                footerLength, OrcCodec.numbered(compression), Math.clamp(blockSize, 1, MAX_BLOCK_SIZE), length + 1);
    }
}
