package octa.format.excel;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.support.Refusals;
import octa.format.text.ZipParts;
import octa.storage.io.RangeFile;

/** Says what a file is when it holds no workbook that can be read. */
final class NotAWorkbook {
    private static final String EXPECTED = "an Excel workbook";
    private static final long COMPOUND_FILE = 0xD0CF11E0A1B11AE1L;
    private static final int SECTOR = 512;

    private NotAWorkbook() {}

    /** For a file that is no zip archive. */
    static FormatException instead(RangeFile file, byte[] bytes) throws IOException {
        ByteBuffer head = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (!isCompoundFile(bytes)) {
            return Refusals.misnamed(EXPECTED, bytes);
        }
        return isOldWorkbook(file, head) ? Refusals.misnamed(EXPECTED, "an old .xls file") : encrypted();
    }

    static boolean isCompoundFile(byte[] head) {
        return head.length >= Long.BYTES && ByteBuffer.wrap(head).getLong() == COMPOUND_FILE;
    }

    static FormatException encrypted() {
        return new FormatException(Code.ENCRYPTED, "encrypted: the workbook is protected by a password");
    }

    /** An encrypted workbook and an .xls file share a container, whose directory names the streams in it. */
    private static boolean isOldWorkbook(RangeFile file, ByteBuffer head) throws IOException {
        if (head.limit() < SECTOR) {
            return false;
        }
        long directory = (Integer.toUnsignedLong(head.getInt(48)) + 1) * (head.getChar(30) == 12 ? 4096 : SECTOR);
        if (directory >= file.size()) {
            return false;
        }
        String names = new String(file.read(directory, (int) Math.min(file.size() - directory, 4096)), UTF_16LE);
        return names.contains("Workbook") || names.contains("Book\0");
    }

    static FormatException withoutWorkbook(ZipParts zip) {
        String other = zip.has("xl/workbook.bin") ? "a binary .xlsb file" : "a zip archive of something else";
        return Refusals.misnamed(EXPECTED, other);
    }
}
