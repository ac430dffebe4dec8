package octa.backend.bucket;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.storage.io.BulkStream;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;

/** Exactly the bytes that were asked for, of the version that was listed, or a failure. */
final class Body extends BulkStream {
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(?:(\\d{1,18})|\\*)");

    private final InputStream in;
    private final boolean reachesEnd;
    private long remaining;

    private Body(InputStream in, long length, boolean reachesEnd) {
        this.in = in;
        this.remaining = length;
        this.reachesEnd = reachesEnd;
    }

    static InputStream of(Download download, Entry entry, long offset, long length) throws StorageException {
        try {
            long size = download.contentLength();
            long start = 0;
            if (download.contentRange() != null) {
                Matcher range = CONTENT_RANGE.matcher(download.contentRange());
                if (!range.matches() || Long.parseLong(range.group(1)) > offset) {
                    throw new StorageException(Code.IO_ERROR, "the server sent another range than was asked for");
                }
                start = Long.parseLong(range.group(1));
                size = range.group(2) == null ? Entry.UNKNOWN_SIZE : Long.parseLong(range.group(2));
            }
            // Not every server honours a condition, so what it says that it is sending is checked too.
            if (isOtherVersion(download, entry) || (entry.hasSize() && size >= 0 && size != entry.size())) {
                throw StorageException.changed();
            }
            download.body().skipNBytes(offset - start);
            long known = entry.hasSize() ? entry.size() : size;
            long wanted = length == Content.TO_END && known >= 0 ? known - offset : length;
            var body = new Body(download.body(), wanted, known >= 0 && offset + wanted == known);
            body.checkEnd();
            return body;
        } catch (IOException e) {
            release(download.body());
            throw HttpFailures.of(e);
        }
    }

    private static boolean isOtherVersion(Download download, Entry entry) {
        return download.version() != null
                && entry.version() != null
                && !Checksums.bareTag(download.version()).equals(Checksums.bareTag(entry.version()));
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws StorageException {
        if (length == 0) {
            return 0;
        }
        try {
            if (remaining == Content.TO_END) {
                return in.read(buffer, offset, length);
            }
            int count = remaining == 0 ? -1 : in.read(buffer, offset, (int) Math.min(length, remaining));
            if (count < 0 && remaining > 0) {
                throw HttpFailures.cutShort();
            }
            remaining -= Math.max(count, 0);
            checkEnd();
            return count;
        } catch (IOException | RuntimeException e) {
            throw HttpFailures.of(e);
        }
    }

    /** Callers stop at the listed size, so a longer object must show with its last listed byte. */
    private void checkEnd() throws IOException {
        if (remaining == 0 && reachesEnd && in.read() >= 0) {
            throw StorageException.changed();
        }
    }

    @Override
    public void close() {
        release(in);
    }

    private static void release(InputStream in) {
        try {
            in.close();
        } catch (IOException ignored) {
            // Only the connection is lost.
        }
    }
}
