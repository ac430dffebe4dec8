package octa.backend.local;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import octa.run.CancelledException;
import octa.storage.io.LocalFailures;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Entry;
import octa.storage.model.EntryPath;
import octa.storage.model.RealPaths;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import octa.storage.spi.Child;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** Lists the folders under one local root. */
final class LocalStore implements Store.Tree {
    private final Path root;

    /** Serves every file with an ASCII path, which comes back from its text exactly, and so saves a path for each. */
    private final LocalBytes underRoot;

    LocalStore(Path root) {
        this.root = root;
        this.underRoot = new LocalBytes(root, true);
    }

    @Override
    public CanonicalLocation place() {
        return placeOf(root);
    }

    @Override
    public Entry asFile() throws StorageException {
        BasicFileAttributes attributes = LocalBytes.attributes(root);
        if (!attributes.isRegularFile()) {
            throw new StorageException(Code.NOT_A_FILE, "not a file");
        }
        return entry(EntryPath.of(LocalNames.bytes(root)), attributes, new LocalBytes(root, false));
    }

    @Override
    public Directory root() throws StorageException {
        if (!LocalBytes.attributes(root).isDirectory()) {
            throw new StorageException(Code.NOT_A_FOLDER, "not a folder");
        }
        return new LocalDirectory(root);
    }

    private final class LocalDirectory implements Directory {
        private final Path path;
        private volatile @Nullable CanonicalLocation place;

        LocalDirectory(Path path) {
            this.path = path;
        }

        @Override
        public CanonicalLocation place() {
            CanonicalLocation known = place;
            if (known == null) {
                known = placeOf(path);
                place = known;
            }
            return known;
        }

        @Override
        public List<Child> children(EntryPath at) throws StorageException {
            List<Child> children = new ArrayList<>();
            try (DirectoryStream<Path> members = Files.newDirectoryStream(path)) {
                for (Path member : members) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new CancelledException();
                    }
                    children.add(child(member, at.child(LocalNames.bytes(member))));
                }
            } catch (DirectoryIteratorException e) {
                throw LocalFailures.of(e.getCause());
            } catch (IOException e) {
                throw LocalFailures.of(e);
            }
            return children;
        }
    }

    private Child child(Path member, EntryPath path) {
        try {
            var attributes = Files.readAttributes(member, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            // A Windows junction is a folder that is also "other".
            boolean link = attributes.isSymbolicLink() || (attributes.isDirectory() && attributes.isOther());
            return link ? new Child.Link(placeOf(member), target(member, path)) : plain(member, path, attributes);
        } catch (IOException e) {
            return new Child.Failed(path, LocalFailures.of(e));
        }
    }

    private Child target(Path link, EntryPath path) throws IOException {
        try {
            return plain(link, path, Files.readAttributes(link, BasicFileAttributes.class));
        } catch (NoSuchFileException e) {
            return new Child.DanglingLink(path, Files.readSymbolicLink(link).toString());
        } catch (FileSystemException e) {
            // Resolving gives up on a link only when it never ends.
            boolean endless = Files.isSymbolicLink(RealPaths.resolve(link));
            return endless ? new Child.LinkLoop(path) : new Child.Failed(path, LocalFailures.of(e));
        }
    }

    private Child plain(Path member, EntryPath path, BasicFileAttributes attributes) {
        if (attributes.isRegularFile()) {
            return new Child.File(entry(path, attributes, path.isAscii() ? underRoot : new LocalBytes(member, false)));
        }
        return attributes.isDirectory()
                ? new Child.Subfolder(path, new LocalDirectory(member))
                : new Child.Special(path);
    }

    private static Entry entry(EntryPath path, BasicFileAttributes attributes, LocalBytes bytes) {
        return new Entry(path, attributes.size(), LocalBytes.modifiedNanos(attributes), null, List.of(), bytes);
    }

    private static CanonicalLocation placeOf(Path path) {
        return RealPaths.place(RealPaths.resolve(path));
    }
}
