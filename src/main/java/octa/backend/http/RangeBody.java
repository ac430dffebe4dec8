package octa.backend.http;

import static java.net.HttpURLConnection.HTTP_NO_CONTENT;
import static java.net.HttpURLConnection.HTTP_PARTIAL;
import static octa.storage.model.Entry.UNKNOWN_SIZE;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.storage.io.BulkStream;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.jspecify.annotations.Nullable;

/** Yields exactly the requested bytes of the listed version of a file, or fails. */
public final class RangeBody extends BulkStream {
    /** What to do when an answer does not fit the listing. The defaults suit a store whose ETags can be relied on. */
    public interface Mismatches {
        Mismatches STRICT = new Mismatches() {};

        /** The answer names another version, or none ({@code sent} is null). Return to read on. */
        default void otherVersion(@Nullable String sent) throws StorageException {
            if (sent != null) {
                throw StorageException.changed();
            }
        }

        /** The failure for an answer whose headers give the file another size. */
        default StorageException otherSize(long sent) throws StorageException {
            return StorageException.changed();
        }

        /** The failure for a body that goes on past its end. */
        default StorageException tooLong() {
            return StorageException.changed();
        }

        /** A body of unknown length ended with its connection. Return only if the file does end at {@code position}. */
        default void confirmEnd(long position) throws StorageException {
            throw HttpFailures.cutShort();
        }
    }

    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-(\\d{1,18})/(?:(\\d{1,18})|\\*)");

    private final Download download;
    private final Mismatches mismatches;
    private final boolean endsWithBody;
    private long position;
    private long end;

    private RangeBody(Download download, Mismatches mismatches, long position, long end, boolean endsWithBody) {
        this.download = download;
        this.mismatches = mismatches;
        this.position = position;
        this.end = end;
        this.endsWithBody = endsWithBody;
    }

    /** The {@code Range} header to send. It is null for a whole file, since an empty file has no range to give. */
    public static @Nullable String header(Entry entry, long offset, long length) {
        boolean toEnd = length == Content.TO_END;
        boolean whole = offset == 0 && (toEnd || length == 0 || length == entry.size());
        return whole ? null : "bytes=" + offset + "-" + (toEnd ? "" : offset + length - 1);
    }

    /** Checks the answer's headers and skips to {@code offset}. It releases the connection if it fails. */
    public static InputStream of(Download download, Entry entry, long offset, long length, Mismatches mismatches)
            throws StorageException {
        try {
            Span span = span(download, offset);
            if (entry.hasSize() && span.fileSize() != UNKNOWN_SIZE && span.fileSize() != entry.size()) {
                throw mismatches.otherSize(span.fileSize());
            }
            // Not every server honours If-Match, so the version that it sends is checked too.
            String listed = entry.version();
            String sent = download.version();
            if (listed != null && (sent == null || !Download.bareTag(sent).equals(Download.bareTag(listed)))) {
                mismatches.otherVersion(sent);
            }
            long size = entry.hasSize() ? entry.size() : span.fileSize();
            long end = length == Content.TO_END ? size : offset + length;
            download.body().skipNBytes(offset - span.start());
            var body = new RangeBody(download, mismatches, offset, end, end == size || end == span.end());
            body.checkEnd();
            return body;
        } catch (IOException | RuntimeException e) {
            download.release();
            throw HttpFailures.of(e);
        }
    }

    /** Where an answer starts and ends in the file, and the size that it gives the file. */
    private record Span(long start, long end, long fileSize) {}

    private static Span span(Download download, long offset) throws StorageException {
        String header = download.headers().apply("Content-Range");
        if (header == null && download.status() != HTTP_PARTIAL) {
            // The whole file, even if a range was asked for.
            long size = download.status() == HTTP_NO_CONTENT ? 0 : contentLength(download);
            return new Span(0, size, size);
        }
        Matcher range = CONTENT_RANGE.matcher(String.valueOf(header));
        if (!range.matches() || Long.parseLong(range.group(1)) > offset) {
            throw new StorageException(Code.IO_ERROR, "the server sent another range than was asked for");
        }
        return new Span(
                Long.parseLong(range.group(1)),
                Long.parseLong(range.group(2)) + 1,
                range.group(3) == null ? UNKNOWN_SIZE : Long.parseLong(range.group(3)));
    }

    private static long contentLength(Download download) {
        String length = download.headers().apply("Content-Length");
        return length == null ? UNKNOWN_SIZE : Math.max(UNKNOWN_SIZE, Long.parseLong(length.strip()));
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws StorageException {
        if (length == 0 || position == end) {
            return length == 0 ? 0 : -1;
        }
        boolean openEnded = end == UNKNOWN_SIZE;
        try {
            int count =
                    download.body().read(buffer, offset, openEnded ? length : (int) Math.min(length, end - position));
            if (count >= 0) {
                position += count;
                checkEnd();
            } else if (!openEnded) {
                throw HttpFailures.cutShort();
            } else {
                // A chunked body marks its own end. Any other may just have lost its connection.
                if (!"chunked".equalsIgnoreCase(download.headers().apply("Transfer-Encoding"))) {
                    mismatches.confirmEnd(position);
                }
                end = position;
            }
            return count;
        } catch (IOException | RuntimeException e) {
            throw HttpFailures.of(e);
        }
    }

    /** Callers stop at the listed size, so extra bytes must be noticed now. Reading the end also frees the connection. */
    private void checkEnd() throws IOException {
        if (position == end && endsWithBody && download.body().read() >= 0) {
            throw mismatches.tooLong();
        }
    }

    @Override
    public void close() {
        download.release();
    }
}
