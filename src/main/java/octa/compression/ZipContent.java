package octa.compression;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import octa.storage.io.BulkStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.LZMAInputStream;

/** The content of a zip archive's member. It fails unless it has the size and CRC that the directory records. */
public final class ZipContent extends BulkStream {
    private static final int LZMA_END_MARKER_FLAG = 2;

    private final InputStream in;
    private final ZipMember member;
    private final CRC32 crc = new CRC32();
    private long size;

    private ZipContent(InputStream in, ZipMember member) {
        this.in = in;
        this.member = member;
    }

    /** Null for a method of compression that octa does not read. One {@code inflater} can serve many members in turn. */
    public static @Nullable InputStream open(ZipMember member, InputStream packed, Inflater inflater)
            throws IOException {
        InputStream decoded = decode(member, packed, inflater);
        return decoded == null ? null : new ZipContent(decoded, member);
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
            case BZIP2 -> Compression.BZIP2.decode(packed);
            case XZ -> Compression.XZ.decode(packed);
            case ZSTD, ZSTD_DEPRECATED -> Compression.ZSTD.decode(packed);
            case LZMA -> lzma(member, packed);
            case null, default -> null;
        };
    }

    /** Its header is a version and a length, of two bytes each, and then the properties and the window's size. */
    private static @Nullable InputStream lzma(ZipMember member, InputStream packed) throws IOException {
        ByteBuffer header = ZipMember.bytes(packed, 9);
        long window = Math.min(Integer.toUnsignedLong(header.getInt(5)), member.size());
        long size = (member.flags() & LZMA_END_MARKER_FLAG) != 0 ? -1 : member.size();
        return window >> 10 > Compression.MAX_WINDOW_KIB
                ? null
                : new LZMAInputStream(packed, size, header.get(4), (int) window);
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

    @Override
    public void close() throws IOException {
        in.close();
    }
}
