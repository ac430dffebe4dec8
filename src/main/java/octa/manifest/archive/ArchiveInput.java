package octa.manifest.archive;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import octa.run.Run;
import octa.storage.io.BulkStream;
import octa.storage.io.RangeFile;

/** An archive's own bytes. A failure of the storage passes the decoders unchecked, since they would take it for damage. */
final class ArchiveInput extends BulkStream {
    private static final int BUFFER = 256 << 10;

    static final class ReadFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final IOException failure;

        ReadFailure(IOException failure) {
            super(failure);
            this.failure = failure;
        }

        IOException failure() {
            return failure;
        }
    }

    private final InputStream in;
    private final Run run;
    private final long lastByte;
    private long position;
    private boolean exhausted;

    ArchiveInput(RangeFile file, long offset, Run run) throws IOException {
        this.lastByte = file.size() - 1;
        this.in = new BufferedInputStream(file.stream(offset), BUFFER);
        this.position = offset;
        this.run = run;
    }

    long position() {
        return position;
    }

    /** True once a read has met the end of the file. */
    boolean isExhausted() {
        return exhausted;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        run.checkCancelled();
        try {
            // zstd-jni misses a cut in a frame that began within its last read, so the last byte gets a read of its
            // own.
            int count =
                    in.read(buffer, offset, position < lastByte ? (int) Math.min(length, lastByte - position) : length);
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
