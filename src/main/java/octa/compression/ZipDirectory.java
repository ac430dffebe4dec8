package octa.compression;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import octa.run.Run;
import octa.storage.io.RangeFile;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Where a zip archive's directory lies. Its records are streamed, because the library's {@code ZipFile} holds them all
 * in memory, and its {@code ZipArchiveInputStream} never reads them and so cannot tell a link from a file.
 *
 * @param prefix the bytes before the archive, which its own offsets do not count
 */
public record ZipDirectory(long start, long end, long count, long prefix) {
    private static final int LOCAL_SIGNATURE = 0x04034b50;
    private static final int LOCAL_HEADER = 30;
    private static final int END_SIGNATURE = 0x06054b50;
    private static final int END_RECORD = 22;
    private static final int MAX_COMMENT = 0xFFFF;
    private static final int LOCATOR_SIGNATURE = 0x07064b50;
    private static final int LOCATOR = 20;
    private static final int ZIP64_END_SIGNATURE = 0x06064b50;
    private static final int ZIP64_END_RECORD = 56;

    /** An end record counts only if the directory ends just before it. Any other belongs to a zip inside this one. */
    public static ZipDirectory find(RangeFile file) throws IOException {
        long tailStart = Math.max(0, file.size() - (ZIP64_END_RECORD + LOCATOR + END_RECORD + MAX_COMMENT));
        ByteBuffer tail = ByteBuffer.wrap(file.read(tailStart, (int) (file.size() - tailStart)))
                .order(LITTLE_ENDIAN);
        for (int at = tail.limit() - END_RECORD; at >= 0; at--) {
            if (tail.getInt(at) != END_SIGNATURE || at + END_RECORD + tail.getChar(at + 20) > tail.limit()) {
                continue;
            }
            int wideAt = at - LOCATOR - ZIP64_END_RECORD;
            boolean wide = wideAt >= 0
                    && tail.getInt(at - LOCATOR) == LOCATOR_SIGNATURE
                    && tail.getInt(wideAt) == ZIP64_END_SIGNATURE;
            if ((wide ? tail.getInt(wideAt + 16) : tail.getChar(at + 4)) != 0) {
                throw new BadArchiveException("the zip archive is split over several files; join them with zip -s 0");
            }
            long start = wide ? tail.getLong(wideAt + 48) : Integer.toUnsignedLong(tail.getInt(at + 16));
            long length = wide ? tail.getLong(wideAt + 40) : Integer.toUnsignedLong(tail.getInt(at + 12));
            long end = tailStart + (wide ? wideAt : at);
            long prefix = end - length - start;
            if (start >= 0 && length >= 0 && length <= end && (prefix == 0 || (prefix > 0 && !startsAsZip(file)))) {
                return new ZipDirectory(
                        end - length, end, wide ? tail.getLong(wideAt + 32) : tail.getChar(at + 10), prefix);
            }
        }
        throw new BadArchiveException(
                "the archive is cut short or damaged: its zip directory, which comes last, was not found");
    }

    private static boolean startsAsZip(RangeFile file) throws IOException {
        return Arrays.equals(file.read(0, 2), new byte[] {'P', 'K'});
    }

    /** Where a member's local header lies in the file. */
    public long headerOf(ZipMember member) {
        return prefix + member.offset();
    }

    /**
     * Skips forward to a member's stored bytes. Members that overlap are how a small file is made to unpack without
     * end, so one that starts before {@code in} is refused.
     */
    public InputStream packedContent(ZipMember member, ArchiveInput in) throws IOException {
        if (headerOf(member) >= in.position() && headerOf(member) <= start - LOCAL_HEADER) {
            in.skipNBytes(headerOf(member) - in.position());
            ByteBuffer header = ZipMember.bytes(in, LOCAL_HEADER);
            int rest = header.getChar(26) + header.getChar(28);
            long room = start - in.position() - rest;
            if (header.getInt(0) == LOCAL_SIGNATURE && member.packedSize() >= 0 && member.packedSize() <= room) {
                in.skipNBytes(rest);
                return BoundedInputStream.builder()
                        .setInputStream(in)
                        .setMaxCount(member.packedSize())
                        .setPropagateClose(false)
                        .get();
            }
        }
        throw BadArchiveException.damaged(
                member.text() + " is not where its directory says, or overlaps another member");
    }

    public void read(RangeFile file, Consumer<ZipMember> each, Run run) throws IOException {
        try (var in = new ArchiveInput(file, start, run)) {
            long found = 0;
            for (; in.position() < end; found++) {
                each.accept(ZipMember.read(in));
            }
            // Old tools let the count of 16 bits wrap round.
            if (in.position() != end || (char) found != (char) count) {
                throw BadArchiveException.damaged("its directory is not complete");
            }
        } catch (EOFException | BufferUnderflowException | IndexOutOfBoundsException e) {
            throw BadArchiveException.damaged("its directory is not valid");
        }
    }
}
