package octa.backend.webdav;

import java.io.IOException;
import java.io.InputStream;
import octa.storage.io.BulkStream;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.apache.http.HttpEntity;
import org.apache.http.client.methods.CloseableHttpResponse;

/** The wanted part of an answer's body. */
final class DavBody extends BulkStream {
    /** Decides whether a body that ended only because its connection did was the whole file. */
    interface EndCheck {
        void confirm(long position) throws StorageException;
    }

    private final CloseableHttpResponse response;
    private InputStream in = InputStream.nullInputStream();
    private EndCheck endCheck = _ -> {};
    private long position;
    private long end;
    private boolean endsWithBody;

    DavBody(CloseableHttpResponse response) {
        this.response = response;
    }

    /**
     * Positions are in the file. The body starts at {@code start}.
     *
     * @param to {@link Entry#UNKNOWN_SIZE} for all that there is
     * @param isLast whether the body should hold nothing after {@code to}
     */
    void select(long start, long from, long to, boolean isLast, EndCheck check) throws StorageException {
        position = from;
        end = to;
        endsWithBody = isLast;
        HttpEntity entity = response.getEntity();
        try {
            if (entity != null) {
                in = entity.getContent();
                endCheck = entity.isChunked() ? endCheck : check;
            }
            in.skipNBytes(from - start);
            finishIfDone();
        } catch (IOException e) {
            throw DavFailures.of(e);
        }
    }

    static StorageException cutShort() {
        return new StorageException(Code.UNREACHABLE, "the server sent fewer bytes than the file has");
    }

    @Override
    public int read(byte[] into, int offset, int length) throws StorageException {
        if (position == end) {
            return length == 0 ? 0 : -1;
        }
        boolean openEnded = end == Entry.UNKNOWN_SIZE;
        try {
            int count = in.read(into, offset, openEnded ? length : (int) Math.min(length, end - position));
            if (count >= 0) {
                position += count;
                finishIfDone();
            } else if (openEnded) {
                endCheck.confirm(position);
                end = position;
            } else {
                throw cutShort();
            }
            return count;
        } catch (IOException e) {
            throw DavFailures.of(e);
        }
    }

    /** Reading the end frees the connection for the next request. */
    private void finishIfDone() throws IOException {
        if (position == end && endsWithBody && in.read() >= 0) {
            throw new StorageException(Code.IO_ERROR, "the server sent more bytes than it listed");
        }
    }

    /** Drops the connection unless the body was read to its end. Closing the body itself would download the rest. */
    @Override
    public void close() {
        try {
            response.close();
        } catch (IOException e) {
            // The connection is not used again.
        }
    }
}
