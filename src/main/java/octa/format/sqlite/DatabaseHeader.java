package octa.format.sqlite;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import octa.format.FormatException;
import octa.format.support.FileWindow;
import octa.format.support.Magic;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import octa.storage.io.RangeFile;

/**
 * The first 100 bytes of a database, which tell a damaged or foreign file before anything is copied.
 *
 * @param declaredSize in bytes; one page where an old writer did not keep the count
 */
record DatabaseHeader(long declaredSize, boolean usesLog) {
    private static final int LENGTH = 100;
    private static final int PAGE_SIZE_AT = 16;
    private static final int WRITE_VERSION_AT = 18;
    private static final int CHANGE_COUNTER_AT = 24;
    private static final int PAGE_COUNT_AT = 28;
    private static final int VALID_FOR_AT = 92;
    private static final int MIN_PAGE_SIZE = 512;
    private static final int MAX_PAGE_SIZE = 65_536;

    static DatabaseHeader of(RangeFile file) throws IOException {
        Slice head;
        try (var window = new FileWindow(file)) {
            head = window.head();
        }
        if (!Magic.SQLITE.couldStart(head)) {
            // SQLCipher encrypts whole pages, and the magic bytes with them.
            boolean maybeEncrypted = file.size() % MIN_PAGE_SIZE == 0 && !Magic.isText(head);
            throw Refusals.wrongFormat("a SQLite database" + (maybeEncrypted ? ", or an encrypted one" : ""), head);
        }
        if (head.length() < LENGTH) {
            throw Refusals.truncated("it ends inside its header");
        }
        ByteBuffer header = head.buffer().order(ByteOrder.BIG_ENDIAN);
        int pageSize = header.getChar(PAGE_SIZE_AT) == 1 ? MAX_PAGE_SIZE : header.getChar(PAGE_SIZE_AT);
        if (pageSize < MIN_PAGE_SIZE || Integer.bitCount(pageSize) != 1) {
            throw Refusals.corrupt("the header declares pages of " + pageSize + " bytes");
        }
        boolean counted = header.getInt(CHANGE_COUNTER_AT) == header.getInt(VALID_FOR_AT);
        long pages = counted ? Integer.toUnsignedLong(header.getInt(PAGE_COUNT_AT)) : 1;
        return new DatabaseHeader(Math.max(1, pages) * pageSize, header.get(WRITE_VERSION_AT) == 2);
    }

    void requireWhole(long size) throws FormatException {
        if (size < declaredSize) {
            throw Refusals.truncated("it has " + size + " of the " + declaredSize + " bytes that its header declares");
        }
    }
}
