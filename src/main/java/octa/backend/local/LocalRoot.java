package octa.backend.local;

import java.io.IOException;
import java.nio.file.Path;
import octa.storage.io.LocalFailures;
import octa.storage.model.EntryPath;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/** A local location, and the ways to reach the paths inside it. */
final class LocalRoot {
    private final Path path;
    private final byte[] prefix;
    private final LocalBackend backend;

    LocalRoot(Path path, LocalBackend backend) {
        this.path = path;
        this.prefix = LocalNames.prefix(path);
        this.backend = backend;
    }

    Path resolve(EntryPath inside) {
        return inside.isRoot() ? path : LocalNames.resolve(path, inside);
    }

    /** The bytes of the root's path, and a slash. */
    byte[] prefix() {
        return prefix;
    }

    @Nullable
    LinuxFiles linux() {
        return backend.linux();
    }

    void countListedName() {
        backend.countListedName();
    }

    /** Follows a link. */
    FileStatus status(EntryPath inside) throws StorageException {
        LinuxFiles linux = linux();
        FileStatus status =
                linux == null ? null : linux.status(LinuxFiles.WORKING_FOLDER, prefix, inside.toBytes(), true);
        try {
            return status != null ? status : FileStatus.of(resolve(inside));
        } catch (IOException e) {
            throw LocalFailures.of(e);
        }
    }
}
