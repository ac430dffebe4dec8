package octa.format.text;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;
import octa.storage.io.BulkStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Reads each member of a gzip file, and allows only zeros after the last. The JDK's reader would take a damaged member
 * for the end of the file, and commons-compress by itself refuses the zeros.
 */
final class GzipMembers extends BulkStream {
    private final BufferedInputStream in;
    private InputStream member;

    GzipMembers(BufferedInputStream in) throws IOException {
        this.in = in;
        member = open(in);
    }

    private static InputStream open(InputStream in) throws IOException {
        return new GzipCompressorInputStream(CloseShieldInputStream.wrap(in));
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = member.read(buffer, offset, length);
        while (count < 0 && hasAnother()) {
            member.close();
            member = open(in);
            count = member.read(buffer, offset, length);
        }
        return count;
    }

    private boolean hasAnother() throws IOException {
        in.mark(1);
        int next = in.read();
        if (next > 0) {
            in.reset();
            return true;
        }
        while (next == 0) {
            next = in.read();
        }
        if (next > 0) {
            throw new ZipException("data after the padding");
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        member.close();
    }
}
