package octa.manifest.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeFile;
import octa.storage.io.Spool;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.LZMAInputStream;

/** Reads the members that a zip archive's directory names, in the order in which they are stored. */
final class ZipReader {
    private static final int LOCAL_SIGNATURE = 0x04034b50;
    private static final int LOCAL_HEADER = 30;
    private static final int ENCRYPTED_FLAG = 1;
    private static final int LZMA_END_MARKER_FLAG = 2;
    private static final int MAX_LINK = 64 << 10;

    private ZipReader() {}

    static void read(RangeFile file, Members members, Run run) throws IOException {
        ZipDirectory directory = ZipDirectory.find(file);
        try (var listed = new Spool<>(Comparator.comparingLong(ZipMember::offset), ZipMember.CODEC)) {
            directory.read(file, listed::add, run);
            try (var in = new ArchiveInput(file, 0, run);
                    var inflater = new Inflater(true)) {
                for (ZipMember member : listed) {
                    skipToContent(in, member, directory);
                    var packed = BoundedInputStream.builder()
                            .setInputStream(in)
                            .setMaxCount(member.packedSize())
                            .setPropagateClose(false)
                            .get();
                    long end = in.position() + member.packedSize();
                    take(member, packed, inflater, members);
                    in.skipNBytes(end - in.position());
                }
            }
        }
    }

    /** Members that overlap are how a small file is made to unpack without end, so they are refused. */
    private static void skipToContent(ArchiveInput in, ZipMember member, ZipDirectory directory) throws IOException {
        if (member.offset() >= in.position() && member.offset() <= directory.start() - LOCAL_HEADER) {
            in.skipNBytes(member.offset() - in.position());
            ByteBuffer header = ZipMember.bytes(in, LOCAL_HEADER);
            int rest = header.getChar(26) + header.getChar(28);
            long room = directory.start() - in.position() - rest;
            if (header.getInt(0) == LOCAL_SIGNATURE && member.packedSize() >= 0 && member.packedSize() <= room) {
                in.skipNBytes(rest);
                return;
            }
        }
        throw BadArchiveException.damaged(
                Members.text(member.name()) + " is not where its directory says, or overlaps another member");
    }

    /** A member that cannot be unpacked is an error of its own, since the others do not depend on it. */
    private static void take(ZipMember member, InputStream packed, Inflater inflater, Members members)
            throws IOException {
        String name = member.name();
        if (name.endsWith("/") && member.size() == 0) {
            members.folder(name);
            return;
        }
        if (member.hasGarbledName()) {
            members.unreadable(
                    name,
                    "its name is in a code page that the zip does not name, such as GBK; unpack it with unzip -O GBK or the like, and compare that folder");
            return;
        }
        if (member.hasGuessedName()) {
            members.guessedName();
        }
        if ((member.flags() & ENCRYPTED_FLAG) != 0) {
            members.unreadable(name, "protected by a password");
            return;
        }
        try (InputStream decoded = decode(member, packed, inflater)) {
            if (decoded == null) {
                members.unreadable(
                        name, "compressed with zip method " + member.method() + ", which octa does not read");
            } else if (member.unixType() == UnixStat.LINK_FLAG && member.size() <= MAX_LINK) {
                String target = new String(new Checked(decoded, member).readAllBytes(), ISO_8859_1);
                members.symbolicLink(name, member.modifiedNanos(), target);
            } else {
                members.file(name, member.modifiedNanos(), new Checked(decoded, member));
            }
        } catch (IOException | IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            members.unreadable(name, "damaged in the archive: it does not unpack to its recorded size and CRC");
        }
    }

    private static @Nullable InputStream decode(ZipMember member, InputStream packed, Inflater inflater)
            throws IOException {
        return switch (ZipMethod.getMethodByCode(member.method())) {
            case STORED -> packed;
            case DEFLATED -> {
                inflater.reset();
                yield new InflaterInputStream(packed, inflater, Math.clamp(member.packedSize(), 1, 64 << 10));
            }
            case ENHANCED_DEFLATED -> new Deflate64CompressorInputStream(packed);
            case BZIP2 -> TarCompression.BZIP2.decode(packed);
            case XZ -> TarCompression.XZ.decode(packed);
            case ZSTD, ZSTD_DEPRECATED -> TarCompression.ZSTD.decode(packed);
            case LZMA -> lzma(member, packed);
            case null, default -> null;
        };
    }

    /** Its header is a version and a length, of two bytes each, and then the properties and the window's size. */
    private static @Nullable InputStream lzma(ZipMember member, InputStream packed) throws IOException {
        ByteBuffer header = ZipMember.bytes(packed, 9);
        long window = Math.min(Integer.toUnsignedLong(header.getInt(5)), member.size());
        long size = (member.flags() & LZMA_END_MARKER_FLAG) != 0 ? -1 : member.size();
        return window >> 10 > TarCompression.MAX_WINDOW_KIB
                ? null
                : new LZMAInputStream(packed, size, header.get(4), (int) window);
    }

    /** Fails unless the content has the size and CRC that the directory records. */
    private static final class Checked extends BulkStream {
        private final InputStream in;
        private final ZipMember member;
        private final CRC32 crc = new CRC32();
        private long size;

        Checked(InputStream in, ZipMember member) {
            this.in = in;
            this.member = member;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            crc.update(buffer, offset, Math.max(count, 0));
            size += Math.max(count, 0);
            if (size > member.size() || (count < 0 && (size < member.size() || (int) crc.getValue() != member.crc()))) {
                throw new IOException("wrong size or CRC");
            }
            return count;
        }
    }
}
