package octa.compression;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeFile;

/** An archive's own bytes. A failure of the storage passes the decoders unchecked, since they would take it for damage. */
public final class ArchiveInput extends BulkStream {
    private static final int BUFFER = 256 << 10;

    public static final class ReadFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final IOException failure;

        ReadFailure(IOException failure) {
            super(failure);
            this.failure = failure;
        }

        public IOException failure() {
            return failure;
        }
    }

    private final InputStream in;
    private final Run run;

    private long position;
    private boolean exhausted;

    public ArchiveInput(RangeFile file, long offset, Run run) throws IOException {

        this.in = new BufferedInputStream(file.stream(offset), BUFFER);
        this.position = offset;
        this.run = run;
    }

    public long position() {
        return position;
    }

    /** True once a read has met the end of the file. */
    public boolean isExhausted() {
        return exhausted;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        run.checkCancelled();
        try {
            int count = in.read(buffer, offset, length);
            exhausted |= count < 0;
            position += Math.max(count, 0);
            return count;
        } catch (IOException e) {
            throw new ReadFailure(e);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
