package octa.storage.io;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is read by the buffer. */
public abstract class BulkStream extends InputStream {
    @Override
    public final int read() throws IOException {
        var one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public abstract int read(byte[] buffer, int offset, int length) throws IOException;
}
