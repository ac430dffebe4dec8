package octa.backend.sftp;

import octa.storage.model.CanonicalLocation;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Store;
import org.apache.sshd.sftp.common.SftpConstants;
import org.jspecify.annotations.Nullable;

/** One path on an SFTP server. */
final class SftpStore implements Store.Tree {
    private final ChannelPool pool;
    private final String path;
    private volatile @Nullable String resolved;

    SftpStore(ChannelPool pool, String locationPath) {
        this.pool = pool;
        boolean inLoginFolder = locationPath.equals("~") || locationPath.startsWith("~/");
        this.path = RemotePath.of(inLoginFolder ? "." + locationPath.substring(1) : "/" + locationPath);
    }

    @Override
    public CanonicalLocation place() throws StorageException {
        return SftpFolder.place(pool.root(), resolved());
    }

    @Override
    public String endpoint() {
        return pool.endpoint();
    }

    @Override
    public Entry asFile() throws StorageException {
        Reply.Attributes attributes = attributes();
        if (attributes.type() != SftpConstants.S_IFREG) {
            throw new StorageException(Code.NOT_A_FILE, "not a file");
        }
        return new SftpFile(pool, resolved()).entry(EntryPath.of(RemotePath.bytes(RemotePath.name(path))), attributes);
    }

    @Override
    public Directory root() throws StorageException {
        if (attributes().type() != SftpConstants.S_IFDIR) {
            throw new StorageException(Code.NOT_A_FOLDER, "not a folder");
        }
        return new SftpFolder(pool, pool.root(), resolved());
    }

    private Reply.Attributes attributes() throws StorageException {
        return pool.get().call(SftpConstants.SSH_FXP_STAT, path).attributes();
    }

    /** Asked once, so that what is read is what a sandbox has allowed. */
    private String resolved() throws StorageException {
        String known = resolved;
        if (known == null) {
            known = RemotePath.resolve(pool.get(), path)
                    .orElseThrow(() -> new StorageException(Code.NOT_FOUND, "a loop of symbolic links"));
            resolved = known;
        }
        return known;
    }
}
