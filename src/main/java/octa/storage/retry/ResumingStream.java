package octa.storage.retry;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import octa.storage.io.BulkStream;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;

/** A range of a remote file that goes on where a failed attempt stopped. It yields every byte of the range, or fails. */
final class ResumingStream extends BulkStream {
    private static final long OPEN_END = Long.MAX_VALUE;
    private static final int MORE_THAN_A_DRIP = 4096;
    private static final long SHORTEST_DRIP_NANOS = Duration.ofMillis(500).toNanos();

    private final Content.Bytes bytes;
    private final Entry entry;
    private final long start;
    private final Tries tries;
    private long end;
    private long position;
    private long openedAt;
    private long openedNanos;
    private InputStream attempt;

    ResumingStream(Content.Bytes bytes, Entry entry, long offset, long length, Tries tries) throws StorageException {
        this.bytes = bytes;
        this.entry = entry;
        this.start = offset;
        this.position = offset;
        this.end = length == Content.TO_END ? OPEN_END : offset + length;
        this.tries = tries;
        // A zero-length read of a non-empty file needs no request.
        this.attempt = length == 0 && entry.size() != 0 ? InputStream.nullInputStream() : open();
        if (entry.size() == 0) {
            tries.progressed(bytes, entry);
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
                    if (position == end || position - openedAt >= MORE_THAN_A_DRIP) {
                        tries.progressed(bytes, entry);
                    }
                    return count;
                }
                if (end != OPEN_END) {
                    throw new StorageException(
                            StorageException.Code.UNREACHABLE, "the server sent fewer bytes than the file has");
                }
                end = position;
                tries.progressed(bytes, entry);
            } catch (IOException e) {
                resumeAfter(StorageException.of(e));
            }
        }
        return -1;
    }

    /** A few bytes count as progress, unless they took so long that the connection is only dripping. */
    private void resumeAfter(StorageException failure) throws StorageException {
        close();
        if (position > openedAt
                && System.nanoTime() - openedNanos < Math.max(tries.timeout().toNanos(), SHORTEST_DRIP_NANOS)) {
            tries.progressed(bytes, entry);
        }
        tries.pauseAfter(failure);
        attempt = open();
    }

    private InputStream open() throws StorageException {
        return tries.repeat(() -> {
            // Without a version, nothing else keeps the halves of two different files from being joined.
            if (position > start && entry.version() == null) {
                bytes.verifyUnchanged(entry);
            }
            openedAt = position;
            openedNanos = System.nanoTime();
            return bytes.open(entry, position, end == OPEN_END ? Content.TO_END : end - position);
        });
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
