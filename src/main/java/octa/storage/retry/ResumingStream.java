package octa.storage.retry;

import java.io.IOException;
import java.io.InputStream;
import octa.storage.io.BulkStream;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;

/** A range of a remote file that goes on where a failed attempt stopped. It yields every byte of the range, or fails. */
final class ResumingStream extends BulkStream {
    private static final long OPEN_END = Long.MAX_VALUE;

    private final Content.Bytes bytes;
    private final Entry entry;
    private final long start;
    private final Retries.Tries tries;
    private long end;
    private long position;
    private InputStream attempt;

    ResumingStream(Content.Bytes bytes, Entry entry, long offset, long length, Retries.Tries tries)
            throws StorageException {
        this.bytes = bytes;
        this.entry = entry;
        this.start = offset;
        this.position = offset;
        this.end = length == Content.TO_END ? OPEN_END : offset + length;
        this.tries = tries;
        // No bytes of a file that has some take no request.
        this.attempt = length == 0 && entry.size() != 0 ? InputStream.nullInputStream() : open();
        if (entry.size() == 0) {
            tries.progressed();
        }
    }

    @Override
    public int read(byte[] into, int offset, int length) throws StorageException {
        if (length == 0) {
            return 0;
        }
        while (position < end) {
            tries.checkGoing();
            try {
                int count = attempt.read(into, offset, (int) Math.min(length, end - position));
                if (count >= 0) {
                    position += count;
                    tries.progressed();
                    return count;
                }
                if (end != OPEN_END) {
                    throw new StorageException(
                            StorageException.Code.UNREACHABLE, "the server sent fewer bytes than the file has");
                }
                end = position;
            } catch (IOException e) {
                close();
                tries.pauseAfter(StorageException.of(e));
                attempt = open();
            }
        }
        return -1;
    }

    private InputStream open() throws StorageException {
        while (true) {
            tries.checkGoing();
            try {
                // Without a version, nothing else keeps the halves of two different files from being joined.
                if (position > start && entry.version() == null) {
                    bytes.verifyUnchanged(entry);
                }
                return bytes.open(entry, position, end == OPEN_END ? Content.TO_END : end - position);
            } catch (StorageException e) {
                tries.pauseAfter(e);
            }
        }
    }

    @Override
    public void close() {
        InputStream last = attempt;
        attempt = InputStream.nullInputStream();
        try {
            last.close();
        } catch (IOException e) {
            // What was read is good, however the connection ends.
        }
    }
}
