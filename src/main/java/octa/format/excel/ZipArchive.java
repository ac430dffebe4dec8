package octa.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.text.MemoryBudget;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** The parts of a zip file. A small file costs one request, and a large one at most one more for each part opened. */
final class ZipArchive {
    private static final int TAIL = 256 << 10;
    /** Most writers put the small parts first. */
    private static final int HEAD = 64 << 10;

    private static final int END = 0x06054b50;
    private static final int END_LENGTH = 22;
    private static final int ZIP64_LOCATOR = 0x07064b50;
    private static final int ENTRY = 0x02014b50;
    private static final long IN_ZIP64 = 0xFFFFFFFFL;
    /** Sheets shrink by a factor of 10 to 50, and deflate can reach 1,000. */
    private static final int MAX_RATIO = 300;

    record Part(String name, int flags, int method, long crc, long stored, long size, long offset) {}

    private final RangeFile file;
    private final Run run;
    private final byte[] tail;
    private final long tailStart;
    private final Map<String, Part> parts = new HashMap<>();
    private byte[] head = new byte[0];

    private ZipArchive(RangeFile file, Run run) throws IOException {
        this.file = file;
        this.run = run;
        tailStart = Math.max(0, file.size() - TAIL);
        tail = file.read(tailStart, (int) (file.size() - tailStart));
    }

    static ZipArchive open(RangeFile file, MemoryBudget allowance, Run run) throws IOException {
        var zip = new ZipArchive(file, run);
        try {
            zip.readDirectory(allowance);
        } catch (IndexOutOfBoundsException _) {
            throw damagedDirectory();
        }
        return zip;
    }

    long size() {
        return tailStart + tail.length;
    }

    byte[] bytes(long offset, int length) throws IOException {
        if (offset < 0 || length < 0 || offset > size() - length) {
            throw damagedDirectory();
        }
        int start = (int) (offset - tailStart);
        return offset >= tailStart ? Arrays.copyOfRange(tail, start, start + length) : file.read(offset, length);
    }

    static ByteBuffer numbers(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void readDirectory(MemoryBudget allowance) throws IOException {
        ByteBuffer last = numbers(tail);
        int end = tail.length - END_LENGTH;
        while (end >= 0 && last.getInt(end) != END) {
            end--;
        }
        if (end < 0) {
            throw NotAWorkbook.withoutDirectory(this);
        }
        long length = unsigned(last, end + 12);
        long offset = unsigned(last, end + 16);
        if (end >= 20 && last.getInt(end - 20) == ZIP64_LOCATOR) {
            ByteBuffer end64 = numbers(bytes(last.getLong(end - 12), 56));
            length = end64.getLong(40);
            offset = end64.getLong(48);
        }
        if (length < 0 || length > size()) {
            throw damagedDirectory();
        }
        allowance.charge(5L * Limits.bytes(length, "zip directory"));
        ByteBuffer directory = numbers(bytes(offset, (int) length));
        for (int at = 0; at < length; ) {
            at = readEntry(directory, at);
        }
    }

    /** Returns where the next one starts. */
    private int readEntry(ByteBuffer in, int at) throws IOException {
        if (in.getInt(at) != ENTRY) {
            throw NotAWorkbook.withoutDirectory(this);
        }
        String name = UTF_8.decode(in.slice(at + 46, in.getChar(at + 28))).toString();
        int extras = at + 46 + in.getChar(at + 28);
        int extrasEnd = extras + in.getChar(at + 30);
        long[] sizeStoredOffset = {unsigned(in, at + 24), unsigned(in, at + 20), unsigned(in, at + 42)};
        for (int extra = extras; extra + 4 <= extrasEnd; extra += 4 + in.getChar(extra + 2)) {
            for (int i = 0, next = extra + 4; in.getChar(extra) == 1 && i < sizeStoredOffset.length; i++) {
                if (sizeStoredOffset[i] == IN_ZIP64) {
                    sizeStoredOffset[i] = in.getLong(next);
                    next += Long.BYTES;
                }
            }
        }
        parts.put(
                key(name),
                new Part(
                        name,
                        in.getChar(at + 8),
                        in.getChar(at + 10),
                        unsigned(in, at + 16),
                        sizeStoredOffset[1],
                        sizeStoredOffset[0],
                        sizeStoredOffset[2]));
        return extrasEnd + in.getChar(at + 32);
    }

    private static long unsigned(ByteBuffer in, int at) {
        return Integer.toUnsignedLong(in.getInt(at));
    }

    /** Part names match in any case, and some writers use backslashes. */
    private static String key(String name) {
        return name.replace('\\', '/').toLowerCase(Locale.ROOT);
    }

    boolean has(String name) {
        return parts.containsKey(key(name));
    }

    InputStream open(String name) throws IOException {
        Part part = parts.get(key(name));
        if (part == null) {
            throw Refusals.corrupt("its part " + Refusals.quoted(name) + " is missing");
        }
        if ((part.flags() & 1) != 0) {
            throw new FormatException(Code.ENCRYPTED, "encrypted: the zip archive is protected by a password");
        }
        if (part.offset() < 0 || part.offset() >= size() || part.stored() < 0 || part.stored() > size()) {
            throw damagedDirectory();
        }
        if (part.size() > 16 << 20 && part.size() / MAX_RATIO > part.stored()) {
            throw Refusals.tooLarge("its part " + Refusals.quoted(name) + " unpacks to over " + MAX_RATIO
                    + " times its size, as a zip bomb does");
        }
        return new PartStream(stored(part), part, run);
    }

    /** From the part's local header on. */
    private InputStream stored(Part part) throws IOException {
        if (part.offset() >= tailStart) {
            return new ByteArrayInputStream(tail, (int) (part.offset() - tailStart), tail.length);
        }
        // The local header may be longer than the directory says, but the part ends before the next one starts.
        long end = size();
        for (Part other : parts.values()) {
            end = other.offset() > part.offset() ? Math.min(end, other.offset()) : end;
        }
        if (end > HEAD) {
            return file.stream(part.offset());
        }
        if (head.length == 0) {
            head = file.read(0, (int) Math.min(HEAD, size()));
        }
        return new ByteArrayInputStream(head, (int) part.offset(), head.length);
    }

    static FormatException damagedDirectory() {
        return Refusals.corrupt("its zip directory is damaged");
    }
}
