package octa.storage.sftp;

import java.io.InputStream;
import java.util.List;
import octa.storage.Content;
import octa.storage.Entry;
import octa.storage.EntryPath;
import octa.storage.StorageException;
import org.apache.sshd.sftp.common.SftpConstants;

/** A file on an SFTP server. SFTP has no versions, so a size and a time in whole seconds must show a change. */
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

    @Override
    public void verifyUnchanged(Entry entry) throws StorageException {
        requireAsListed(pool.get().call(SftpConstants.SSH_FXP_STAT, path), entry);
    }

    static void requireAsListed(Reply stat, Entry entry) throws StorageException {
        Reply.Attributes now = stat.attributes();
        if ((entry.hasSize() && now.size() != entry.size())
                || (entry.modifiedNanos() != Entry.UNKNOWN_TIME && now.modifiedNanos() != entry.modifiedNanos())) {
            throw StorageException.changed();
        }
    }
}
