package octa.backend.webdav;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import octa.backend.http.Download;
import octa.backend.http.HttpFailures;
import octa.backend.http.RangeBody;
import octa.storage.model.AddressedBytes;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.http.HttpHeaders;
import org.apache.http.HttpResponse;
import org.apache.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * A file on a WebDAV server. A read is pinned by checking the answer's ETag. {@code If-Match} would fail on the weak ETag
 * that Apache gives a fresh file, and on servers whose listings spell an ETag differently.
 */
record DavFile(DavClient client, DavPath path) implements AddressedBytes {
    /** A file up to this size is read in one go, just after the server takes its ETag, so it needs no second check. */
    private static final int ONE_READ = 64 << 10;

    Entry entry(EntryPath at, DavMember member) {
        return new Entry(at, member.size(), member.modifiedNanos(), member.etag(), List.of(), this);
    }

    @Override
    public byte[] address() {
        return path.asFile().getBytes(US_ASCII);
    }

    @Override
    public Content.Bytes at(byte[] address) {
        return new DavFile(client, path.resolve(new String(address, US_ASCII)));
    }

    @Override
    public InputStream open(Entry entry, long offset, long length) throws StorageException {
        return open(entry, offset, length, true);
    }

    /** Tries a range, since some servers send ranges without announcing it, or only for some files. */
    @Override
    public boolean seeks(Entry entry) throws StorageException {
        try (DavCall call = client.get(path, "bytes=1-1").call()) {
            return call.status() != HttpStatus.SC_OK;
        } catch (IOException e) {
            throw HttpFailures.of(e);
        }
    }

    /** Apache, nginx and rclone make an ETag of the size and time alone. Others hash those, so no ETag shows that it is better. */
    @Override
    public boolean versionShowsChanges(Entry entry) {
        return false;
    }

    /** A file can be written to while it is being sent, which its answer's ETag does not show. */
    @Override
    public void verifyUnchanged(Entry entry) throws StorageException {
        if (entry.version() == null || !entry.hasSize() || entry.size() > ONE_READ) {
            requireAsListed(entry);
        }
    }

    private InputStream open(Entry entry, long offset, long length, boolean confirmEnd) throws StorageException {
        String range = RangeBody.header(entry, offset, length);
        DavClient.Answer answer = client.get(path, range);
        HttpResponse response = answer.call().answer();
        int status = answer.call().status();
        try {
            if (status == HttpStatus.SC_OK
                    || status == HttpStatus.SC_NO_CONTENT
                    || status == HttpStatus.SC_PARTIAL_CONTENT) {

                var download = new Download(
                        status,
                        name -> DavHttp.header(response, name),
                        DavHttp.header(response, HttpHeaders.ETAG),
                        answer.body(),
                        answer.call());
                return RangeBody.of(download, entry, offset, length, new AskAgain(this, entry, confirmEnd));
            }
            answer.call().close();
        } catch (IOException e) {
            throw HttpFailures.of(e);
        }
        if (status == HttpStatus.SC_REQUESTED_RANGE_NOT_SATISFIABLE && range != null) {
            requireAsListed(entry);
            if (length == Content.TO_END) {
                return InputStream.nullInputStream();
            }
        }
        throw DavFailures.of(response);
    }

    /** When a download does not fit the listing, a new {@code PROPFIND} decides whether the file has changed. */
    private record AskAgain(DavFile file, Entry entry, boolean confirmsEnd) implements RangeBody.Mismatches {
        @Override
        public void otherVersion(@Nullable String sent) throws StorageException {
            file.requireAsListed(entry);
        }

        @Override
        public StorageException otherSize(long sent) throws StorageException {
            file.requireAsListed(entry);
            return new StorageException(
                    Code.UNREACHABLE, "the server lists " + entry.size() + " bytes but sends " + sent);
        }

        @Override
        public StorageException tooLong() {
            return new StorageException(Code.IO_ERROR, "the server sent more bytes than it listed");
        }

        @Override
        public void confirmEnd(long position) throws StorageException {
            if (confirmsEnd) {
                file.requireNothingAt(position, entry);
            }
        }
    }

    private void requireAsListed(Entry entry) throws StorageException {
        DavMember now = client.describe(path);
        if (now.kind() == DavMember.Kind.FOLDER
                || (entry.hasSize() && now.size() != entry.size())
                || (entry.modifiedNanos() != Entry.UNKNOWN_TIME && now.modifiedNanos() != entry.modifiedNanos())
                || (entry.version() != null && !entry.version().equals(now.etag()))) {
            throw StorageException.changed();
        }
    }

    private void requireNothingAt(long position, Entry entry) throws StorageException {
        try (InputStream rest = open(entry, position, Content.TO_END, false)) {
            if (rest.read() >= 0) {
                throw HttpFailures.cutShort();
            }
        } catch (IOException e) {
            throw HttpFailures.of(e);
        }
    }
}
