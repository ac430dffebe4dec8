package octa.format.excel;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import octa.format.FormatException;
import octa.format.support.Refusals;
import octa.run.Run;
import octa.storage.io.BulkStream;
import org.jspecify.annotations.Nullable;

/** The content of one part of a zip file, which has to have the size and checksum that the directory gives. */
final class PartStream extends BulkStream {
    private static final int LOCAL_HEADER = 0x04034b50;
    private static final int LOCAL_HEADER_LENGTH = 30;

    private final InputStream stored;
    private final ZipArchive.Part part;
    private final Run run;
    private final CRC32 crc = new CRC32();
    private final Inflater inflater = new Inflater(true);
    private @Nullable InputStream content;
    private long left;

    /** {@code stored} starts at the part's local header. */
    PartStream(InputStream stored, ZipArchive.Part part, Run run) {
        this.stored = stored;
        this.part = part;
        this.run = run;
        left = part.size();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        run.checkCancelled();
        if (left <= 0) {
            if (crc.getValue() != part.crc()) {
                throw damaged();
            }
            return -1;
        }
        try {
            if (content == null) {
                content = start();
            }
            int count = content.read(buffer, offset, (int) Math.min(length, left));
            if (count < 0) {
                throw damaged();
            }
            crc.update(buffer, offset, count);
            left -= count;
            return count;
        } catch (EOFException | ZipException _) {
            throw damaged();
        }
    }

    private InputStream start() throws IOException {
        ByteBuffer header = ZipArchive.numbers(stored.readNBytes(LOCAL_HEADER_LENGTH));
        if (header.limit() < LOCAL_HEADER_LENGTH || header.getInt(0) != LOCAL_HEADER) {
            throw damaged();
        }
        stored.skipNBytes((long) header.getChar(26) + header.getChar(28));
        return switch (part.method()) {
            case ZipEntry.STORED -> stored;
            case ZipEntry.DEFLATED -> new InflaterInputStream(stored, inflater, 1 << 14);
            default -> throw Refusals.unsupported("zip compression method " + part.method());
        };
    }

    private FormatException damaged() {
        return Refusals.corrupt("its part " + Refusals.quoted(part.name()) + " is damaged");
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        stored.close();
    }
}
