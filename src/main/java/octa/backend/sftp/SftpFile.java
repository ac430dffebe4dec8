package octa.backend.sftp;

import java.io.InputStream;
import java.util.List;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;

/** A file on an SFTP server. Its streams see for themselves that it has not changed. */
record SftpFile(ChannelPool pool, String path) implements Content.Bytes {
    Entry entry(EntryPath at, Reply.Attributes attributes) {
        return new Entry(at, attributes.size(), attributes.modifiedNanos(), null, List.of(), this);
    }

    @Override
    public InputStream open(Entry entry, long offset, long length) throws StorageException {
        var stream = new SftpStream(pool.get(), path, entry, offset, length);
        if (length == 0) {
            try (stream) {
                stream.read();
            }
            return InputStream.nullInputStream();
        }
        return stream;
    }
}
