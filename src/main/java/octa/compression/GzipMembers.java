package octa.compression;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import octa.storage.io.BulkStream;

/**
 * Reads a gzip file, and allows only zeros after its last member. By itself, the JDK's reader takes a member whose
 * header is cut or damaged for the end of the file.
 */
public final class GzipMembers extends GZIPInputStream {
    private static final int BUFFER = 1 << 15;
    private static final int TRAILER = 8;

    private final Counted source;
    private long filledTo;

    public GzipMembers(InputStream compressed) throws IOException {
        this(new Counted(compressed));
    }

    private GzipMembers(Counted source) throws IOException {
        super(source, BUFFER);
        this.source = source;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        filledTo = source.position;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (count < 0) {
            long end = filledTo - inf.getRemaining() + TRAILER;
            do {
                if (source.dataEnd > end) {
                    throw new ZipException("data after the last whole member");
                }
            } while (source.read(buf) > 0);
        }
        return count;
    }

    private static final class Counted extends BulkStream {
        private final InputStream in;
        private long position;
        /** The position after the last byte that was not zero. */
        private long dataEnd;

        Counted(InputStream in) {
            this.in = in;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            int data = count;
            while (data > 0 && buffer[offset + data - 1] == 0) {
                data--;
            }
            dataEnd = data > 0 ? position + data : dataEnd;
            position += Math.max(count, 0);
            return count;
        }
    }
}
