package octa.backend.sftp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.InputStream;
import java.util.List;
import octa.storage.model.AddressedBytes;
import octa.storage.model.Content;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.apache.sshd.sftp.common.SftpConstants;

/** A file on an SFTP server. Its streams check that it has not changed. */
record SftpFile(ChannelPool pool, String path) implements AddressedBytes {
    Entry entry(EntryPath at, Reply.Attributes attributes) {
        return new Entry(at, attributes.size(), attributes.modifiedNanos(), null, List.of(), this);
    }

    @Override
    public byte[] address() {
        return RemotePath.bytes(path);
    }

    @Override
    public Content.Bytes at(byte[] address) {
        return new SftpFile(pool, new String(address, ISO_8859_1));
    }

    @Override
    public InputStream open(Entry entry, long offset, long length) throws StorageException {
        SftpChannel channel = pool.get();
        if (pool.hasStalled()) {
            // Opening a file that has become a FIFO blocks the whole session. That may have been the cause.
            requireAsListed(
                    entry, channel.call(SftpConstants.SSH_FXP_STAT, path).attributes());
        }
        var stream = new SftpStream(this, channel, entry, offset, length);
        if (length == 0) {
            try (stream) {
                stream.read(new byte[1], 0, 1);
            }
            return InputStream.nullInputStream();
        }
        return stream;
    }

    /** SFTP has no versions, so a size and a time in whole seconds must show a change. */
    static void requireAsListed(Entry entry, Reply.Attributes now) throws StorageException {
        if ((now.type() != 0 && now.type() != SftpConstants.S_IFREG)
                || (entry.hasSize() && now.size() != entry.size())
                || (entry.modifiedNanos() != Entry.UNKNOWN_TIME && now.modifiedNanos() != entry.modifiedNanos())) {
            throw StorageException.changed();
        }
    }
}
