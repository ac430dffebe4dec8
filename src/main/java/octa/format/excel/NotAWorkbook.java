package octa.format.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.nio.ByteBuffer;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.support.Refusals;
import octa.format.text.Impostors;

/** Says what a file is when it holds no workbook that can be read. */
final class NotAWorkbook {
    private static final String EXPECTED = "an Excel workbook";
    private static final String ZIP = "PK\3\4";
    private static final long COMPOUND_FILE = 0xE11AB1A1E011CFD0L;
    private static final int SECTOR = 512;

    private NotAWorkbook() {}

    static FormatException withoutDirectory(ZipArchive zip) throws IOException {
        byte[] bytes = zip.bytes(0, (int) Math.min(zip.size(), SECTOR));
        ByteBuffer head = ZipArchive.numbers(bytes);
        String start = new String(bytes, ISO_8859_1);
        if (start.startsWith(ZIP) || ZIP.startsWith(start)) {
            return Refusals.truncated("its zip directory, which comes last, is missing or incomplete");
        }
        if (head.limit() < Long.BYTES || head.getLong(0) != COMPOUND_FILE) {
            return Impostors.instead(EXPECTED, bytes);
        }
        return isOldWorkbook(zip, head)
                ? Impostors.wrongFormat(EXPECTED, "an old .xls file")
                : new FormatException(Code.ENCRYPTED, "encrypted: the workbook is protected by a password");
    }

    /** An encrypted workbook and an .xls file share a container, whose directory names the streams in it. */
    private static boolean isOldWorkbook(ZipArchive zip, ByteBuffer head) throws IOException {
        if (head.limit() < SECTOR) {
            return false;
        }
        long directory = (Integer.toUnsignedLong(head.getInt(48)) + 1) * (head.getChar(30) == 12 ? 4096 : SECTOR);
        if (directory >= zip.size()) {
            return false;
        }
        byte[] names = zip.bytes(directory, (int) Math.min(zip.size() - directory, 4096));
        String text = new String(names, UTF_16LE);
        return text.contains("Workbook") || text.contains("Book\0");
    }

    static FormatException withoutWorkbook(ZipArchive zip) {
        String other = zip.has("xl/workbook.bin") ? "a binary .xlsb file" : "a zip archive of something else";
        return Impostors.wrongFormat(EXPECTED, other);
    }
}
