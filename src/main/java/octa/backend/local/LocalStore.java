package octa.backend.local;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
        FileStatus status = LocalBytes.status(root);
        if (status.kind() != FileStatus.Kind.FILE) {
            throw new StorageException(Code.NOT_A_FILE, "not a file");
        }
        return status.entry(EntryPath.of(LocalNames.bytes(root)), new LocalBytes(root, false));
    }

    @Override
    public Directory root() throws StorageException {
        if (LocalBytes.status(root).kind() != FileStatus.Kind.FOLDER) {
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
            list(at, true, _ -> true, children::add);
            return children;
        }

        @Override
        public void list(EntryPath at, boolean followLinks, Predicate<EntryPath> wanted, Consumer<Child> each)
                throws StorageException {
            try (DirectoryStream<Path> members = Files.newDirectoryStream(path)) {
                for (Path member : members) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new CancelledException();
                    }
                    EntryPath child = at.child(LocalNames.bytes(member));
                    if (wanted.test(child)) {
                        each.accept(child(member, child, followLinks));
                    }
                }
            } catch (DirectoryIteratorException e) {
                throw LocalFailures.of(e.getCause());
            } catch (IOException e) {
                throw LocalFailures.of(e);
            }
        }
    }

    private Child child(Path member, EntryPath path, boolean followLinks) {
        try {
            FileStatus status = FileStatus.of(member, LinkOption.NOFOLLOW_LINKS);
            if (status.kind() != FileStatus.Kind.LINK) {
                return plain(member, path, status);
            }
            return followLinks
                    ? new Child.Link(placeOf(member), target(member, path))
                    : new Child.LinkText(path, LocalNames.text(Files.readSymbolicLink(member)));
        } catch (IOException e) {
            return new Child.Failed(path, LocalFailures.of(e));
        }
    }

    private Child target(Path link, EntryPath path) throws IOException {
        try {
            return plain(link, path, FileStatus.of(link));
        } catch (NoSuchFileException e) {
            return new Child.DanglingLink(path, LocalNames.text(Files.readSymbolicLink(link)));
        } catch (FileSystemException e) {
            // Resolving stops at a link only when the links form a loop.
            boolean endless = Files.isSymbolicLink(RealPaths.resolve(link));
            return endless ? new Child.LinkLoop(path) : new Child.Failed(path, LocalFailures.of(e));
        }
    }

    private Child plain(Path member, EntryPath path, FileStatus status) {
        return switch (status.kind()) {
            case FILE -> new Child.File(status.entry(path, underRoot));
            case FOLDER -> new Child.Subfolder(path, new LocalDirectory(member));
            case LINK, SPECIAL -> new Child.Special(path);
        };
    }

    private static CanonicalLocation placeOf(Path path) {
        return RealPaths.place(RealPaths.resolve(path));
    }
}
