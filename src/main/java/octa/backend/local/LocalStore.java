package octa.backend.local;

import octa.storage.model.CanonicalLocation;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.RealPaths;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Store;

/** One local location, as a folder or as a file. */
record LocalStore(LocalRoot location) implements Store.Tree {
    @Override
    public CanonicalLocation place() {
        return RealPaths.place(RealPaths.resolve(location.resolve(EntryPath.ROOT)));
    }

    @Override
    public Entry asFile() throws StorageException {
        FileStatus status = location.status(EntryPath.ROOT);
        if (status.kind() != FileStatus.Kind.FILE) {
            throw new StorageException(Code.NOT_A_FILE, "not a file");
        }
        EntryPath name = EntryPath.of(LocalNames.bytes(location.resolve(EntryPath.ROOT)));
        return status.entry(name, new LocalBytes(location, true));
    }

    @Override
    public Directory root() throws StorageException {
        if (location.status(EntryPath.ROOT).kind() != FileStatus.Kind.FOLDER) {
            throw new StorageException(Code.NOT_A_FOLDER, "not a folder");
        }
        return new LocalDirectory(new LocalBytes(location, false), EntryPath.ROOT);
    }
}
