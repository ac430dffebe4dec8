package octa.backend.webdav;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.http.Header;
import org.apache.http.HttpHeaders;
import org.apache.http.HttpStatus;
import org.apache.http.client.methods.CloseableHttpResponse;

/**
 * A file on a WebDAV server. A read is pinned by checking the answer's ETag. {@code If-Match} would fail on the weak ETag
 * that Apache gives a fresh file, and on servers whose listings spell an ETag differently.
 */
record DavFile(DavClient client, DavPath path) implements Content.Bytes {
    private static final Pattern CONTENT_RANGE =
            Pattern.compile("bytes ([0-9]{1,18})-([0-9]{1,18})/(?:([0-9]{1,18})|\\*)");
    /** A server reads this much in one go, just after it has taken the ETag. */
    private static final int ONE_READ = 64 << 10;

    Entry entry(EntryPath at, DavMember member) {
        return new Entry(at, member.size(), member.modifiedNanos(), member.etag(), List.of(), this);
    }

    @Override
    public InputStream open(Entry entry, long offset, long length) throws StorageException {
        return open(entry, offset, length, true);
    }

    /** Only asking shows it: some servers send ranges without saying so, or of only some of their files. */
    @Override
    public boolean seeks(Entry entry) throws StorageException {
        CloseableHttpResponse response = client.get(path, "bytes=1-1");
        try (var _ = new DavBody(response)) {
            return response.getStatusLine().getStatusCode() != HttpStatus.SC_OK;
        }
    }

    /** A file can be written to while it is being sent, which its answer's ETag does not show. */
    @Override
    public void verifyUnchanged(Entry entry) throws StorageException {
        if (entry.version() == null || !entry.hasSize() || entry.size() > ONE_READ) {
            requireAsListed(entry);
        }
    }

    private InputStream open(Entry entry, long offset, long length, boolean confirmEnd) throws StorageException {
        boolean toEnd = length == Content.TO_END;
        boolean whole = offset == 0 && (toEnd || length == entry.size());
        CloseableHttpResponse response =
                client.get(path, whole ? null : "bytes=" + offset + "-" + (toEnd ? "" : offset + length - 1));
        var body = new DavBody(response);
        try {
            int status = response.getStatusLine().getStatusCode();
            if (status == HttpStatus.SC_REQUESTED_RANGE_NOT_SATISFIABLE && !whole) {
                requireAsListed(entry);
                if (toEnd) {
                    body.close();
                    return InputStream.nullInputStream();
                }
            }
            Span span = span(response, status, offset);
            requireListedVersion(response, span, entry);
            long size = entry.hasSize() ? entry.size() : span.size();
            long end = toEnd ? size : offset + length;
            DavBody.EndCheck check = confirmEnd ? at -> requireNothingAt(at, entry) : _ -> {};
            body.select(span.start(), offset, end, end == size || span.end() == end, check);
            return body;
        } catch (StorageException e) {
            body.close();
            throw e;
        }
    }

    /** Where an answer starts and ends in the file, and the size that it gives the file. */
    private record Span(long start, long end, long size) {}

    private static Span span(CloseableHttpResponse response, int status, long offset) throws StorageException {
        if (status == HttpStatus.SC_OK) {
            // The whole file, even if a range was asked for.
            long size = Math.max(Entry.UNKNOWN_SIZE, response.getEntity().getContentLength());
            return new Span(0, size, size);
        }
        if (status == HttpStatus.SC_NO_CONTENT) {
            return new Span(0, 0, 0);
        }
        if (status != HttpStatus.SC_PARTIAL_CONTENT) {
            throw DavFailures.ofStatus(status);
        }
        Header header = response.getFirstHeader(HttpHeaders.CONTENT_RANGE);
        Matcher range = CONTENT_RANGE.matcher(header == null ? "" : header.getValue());
        if (!range.matches() || Long.parseLong(range.group(1)) > offset) {
            throw new StorageException(Code.IO_ERROR, "the server sent another range than the one asked for");
        }
        return new Span(
                Long.parseLong(range.group(1)),
                Long.parseLong(range.group(2)) + 1,
                range.group(3) == null ? Entry.UNKNOWN_SIZE : Long.parseLong(range.group(3)));
    }

    private void requireListedVersion(CloseableHttpResponse response, Span span, Entry entry) throws StorageException {
        Header etag = response.getFirstHeader(HttpHeaders.ETAG);
        boolean otherSize = entry.hasSize() && span.size() != Entry.UNKNOWN_SIZE && span.size() != entry.size();
        boolean otherEtag = entry.version() != null
                && (etag == null || !DavMember.bare(etag.getValue()).equals(entry.version()));
        if (otherSize || otherEtag) {
            requireAsListed(entry);
        }
        if (otherSize) {
            throw new StorageException(
                    Code.UNREACHABLE, "the server lists " + entry.size() + " bytes but sends " + span.size());
        }
    }

    private void requireAsListed(Entry entry) throws StorageException {
        DavMember now = client.describe(path);
        if (now.isFolder()
                || (entry.hasSize() && now.size() != entry.size())
                || (entry.modifiedNanos() != Entry.UNKNOWN_TIME && now.modifiedNanos() != entry.modifiedNanos())
                || (entry.version() != null && !entry.version().equals(now.etag()))) {
            throw StorageException.changed();
        }
    }

    private void requireNothingAt(long position, Entry entry) throws StorageException {
        try (InputStream rest = open(entry, position, Content.TO_END, false)) {
            if (rest.read() >= 0) {
                throw DavBody.cutShort();
            }
        } catch (IOException e) {
            throw DavFailures.of(e);
        }
    }
}
