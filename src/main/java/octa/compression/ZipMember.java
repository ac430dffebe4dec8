package octa.compression;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import octa.storage.io.Spool;
import octa.storage.listing.Codecs;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import org.jspecify.annotations.Nullable;

/**
 * One record of a zip archive's directory.
 *
 * @param name has one char for each byte
 * @param offset where its local header starts
 * @param unixType the file type bits of its mode, or 0
 * @param modifiedNanos unknown unless it is recorded in UTC, since the plain field has no time zone
 */
public record ZipMember(
        String name,
        long offset,
        long packedSize,
        long size,
        int crc,
        int method,
        int flags,
        int unixType,
        long modifiedNanos) {
    public static final Spool.Codec<ZipMember> CODEC = new Spool.Codec<>() {
        @Override
        public void write(DataOutput out, ZipMember member) throws IOException {
            Codecs.writeBytes(out, member.name.getBytes(ISO_8859_1));
            out.writeLong(member.offset);
            out.writeLong(member.packedSize);
            out.writeLong(member.size);
            out.writeInt(member.crc);
            out.writeInt(member.method);
            out.writeInt(member.flags);
            out.writeInt(member.unixType);
            out.writeLong(member.modifiedNanos);
        }

        @Override
        public ZipMember read(DataInput in) throws IOException {
            String name = new String(Codecs.readBytes(in), ISO_8859_1);
            return new ZipMember(
                    name,
                    in.readLong(),
                    in.readLong(),
                    in.readLong(),
                    in.readInt(),
                    in.readInt(),
                    in.readInt(),
                    in.readInt(),
                    in.readLong());
        }
    };

    private static final int SIGNATURE = 0x02014b50;
    private static final int FIXED_PART = 46;
    private static final int MADE_ON_DOS = 0;
    private static final int MADE_ON_UNIX = 3;
    private static final int MADE_ON_MACOS = 19;
    private static final int TYPE_BITS = 0xF000;
    private static final int ENCRYPTED_FLAG = 1;
    private static final int UTF8_FLAG = 1 << 11;
    /** Not one of the format's flags, which have 16 bits: the name was read as code page 437. */
    private static final int CODE_PAGE_FLAG = 1 << 16;

    /** What code page 437 has for the bytes that other code pages use for their letters. */
    private static final Pattern DRAWING_OR_GREEK = Pattern.compile("[\\u2200-\\u25ff\\u0391-\\u03c9]");

    private static final int ZIP64_FIELD = 0x0001;
    private static final int TIME_FIELD = 0x5455;
    private static final int UNICODE_PATH_FIELD = 0x7075;

    /** Throws {@link java.nio.BufferUnderflowException} or {@link IndexOutOfBoundsException} if a field is too short. */
    static ZipMember read(InputStream directory) throws IOException {
        ByteBuffer fixed = bytes(directory, FIXED_PART);
        if (fixed.getInt(0) != SIGNATURE) {
            throw BadArchiveException.damaged("its directory is not valid");
        }
        byte[] name = directory.readNBytes(fixed.getChar(28));
        ByteBuffer extra = bytes(directory, fixed.getChar(30));
        directory.skipNBytes(fixed.getChar(32));
        ByteBuffer wide = field(extra, ZIP64_FIELD);
        long size = widen(fixed.getInt(24), wide);
        long packedSize = widen(fixed.getInt(20), wide);
        long offset = widen(fixed.getInt(42), wide);
        ByteBuffer time = field(extra, TIME_FIELD);
        int system = fixed.get(5);
        int flags = fixed.getChar(8);
        byte[] unicode = unicodeName(name, field(extra, UNICODE_PATH_FIELD));
        // Many tools write UTF-8 without saying so. Windows tools may write their code page.
        if (unicode == null
                && system == MADE_ON_DOS
                && (flags & UTF8_FLAG) == 0
                && !EntryPath.of(name).isUtf8()) {
            unicode = new String(name, Charset.forName("IBM437")).getBytes(UTF_8);
            flags |= CODE_PAGE_FLAG;
        }
        return new ZipMember(
                name(unicode == null ? name : unicode, system),
                offset,
                packedSize,
                size,
                fixed.getInt(16),
                fixed.getChar(10),
                flags,
                system == MADE_ON_UNIX || system == MADE_ON_MACOS ? fixed.getChar(40) & TYPE_BITS : 0,
                time.remaining() >= 5 && (time.get(0) & 1) != 0
                        ? TimeUnit.SECONDS.toNanos(time.getInt(1))
                        : Entry.UNKNOWN_TIME);
    }

    static ByteBuffer bytes(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw BadArchiveException.cutShort();
        }
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }

    /** All ones means that the value is next in the Zip64 field. */
    private static long widen(int value, ByteBuffer wide) {
        return value == -1 && wide.hasRemaining() ? wide.getLong() : Integer.toUnsignedLong(value);
    }

    /** The content of an extra field; empty if there is none. */
    private static ByteBuffer field(ByteBuffer extra, int id) {
        for (int at = 0; at + 4 <= extra.limit(); at += 4 + extra.getChar(at + 2)) {
            if (extra.getChar(at) == id) {
                return extra.slice(at + 4, extra.getChar(at + 2)).order(LITTLE_ENDIAN);
            }
        }
        return ByteBuffer.allocate(0);
    }

    /** The name for people. */
    public String text() {
        return EntryPath.of(name.getBytes(ISO_8859_1)).toString();
    }

    public boolean isEncrypted() {
        return (flags & ENCRYPTED_FLAG) != 0;
    }

    /** Whether the name is in a code page, which a zip archive does not name. */
    public boolean hasGuessedName() {
        return (flags & CODE_PAGE_FLAG) != 0;
    }

    /** Whether that code page is clearly not the one that zip prescribes. */
    public boolean hasGarbledName() {
        return hasGuessedName() && DRAWING_OR_GREEK.matcher(text()).find();
    }

    private static byte @Nullable [] unicodeName(byte[] stored, ByteBuffer field) {
        var crc = new CRC32();
        crc.update(stored);
        if (field.remaining() <= 5 || field.getInt(1) != (int) crc.getValue()) {
            return null;
        }
        byte[] bytes = new byte[field.remaining() - 5];
        field.get(5, bytes);
        return bytes;
    }

    /** Windows tools may write backslashes. */
    private static String name(byte[] bytes, int system) {
        String name = new String(bytes, ISO_8859_1);
        return system == MADE_ON_DOS && name.indexOf('/') < 0 ? name.replace('\\', '/') : name;
    }
}
