package octa.backend.local;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Predicate;
import octa.run.CancelledException;
import octa.storage.io.LocalFailures;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.EntryPath;
import octa.storage.model.RealPaths;
import octa.storage.model.StorageException;
import octa.storage.spi.Child;
import octa.storage.spi.Store;
import org.jspecify.annotations.Nullable;

/** One folder under a local root. */
final class LocalDirectory implements Store.Directory {
    private static final byte[] NO_PREFIX = {};

    private final LocalBytes files;
    private final LocalRoot root;
    private final EntryPath path;
    private volatile @Nullable Path realPath;
    private volatile @Nullable CanonicalLocation place;

    LocalDirectory(LocalBytes files, EntryPath path) {
        this.files = files;
        this.root = files.root();
        this.path = path;
    }

    @Override
    public CanonicalLocation place() {
        CanonicalLocation known = place;
        if (known == null) {
            known = RealPaths.place(realPath());
            place = known;
        }
        return known;
    }

    private Path realPath() {
        Path known = realPath;
        if (known == null) {
            known = RealPaths.resolve(root.resolve(path));
            realPath = known;
        }
        return known;
    }

    @Override
    public void list(EntryPath at, boolean followLinks, Predicate<EntryPath> wanted, Consumer<Child> each)
            throws StorageException {
        LinuxFiles linux = root.linux();
        if (linux != null && listDirectly(linux, followLinks, wanted, each)) {
            return;
        }
        // Opening a pipe would wait for a writer for ever.
        if (root.status(path).kind() != FileStatus.Kind.FOLDER) {
            throw new StorageException(StorageException.Code.NOT_A_FOLDER, "not a folder");
        }
        try (DirectoryStream<Path> members = Files.newDirectoryStream(root.resolve(path))) {
            for (Path member : members) {
                EntryPath child = childPath(LocalNames.bytes(member));
                root.countListedName();
                if (wanted.test(child)) {
                    // One large folder may itself bring the count to where Linux's calls pay.
                    LinuxFiles since = root.linux();
                    each.accept(child(
                            since == null
                                    ? null
                                    : since.status(LinuxFiles.WORKING_FOLDER, root.prefix(), child.toBytes(), false),
                            child,
                            followLinks));
                }
            }
        } catch (DirectoryIteratorException e) {
            throw LocalFailures.of(e.getCause());
        } catch (IOException e) {
            throw LocalFailures.of(e);
        }
    }

    /** Returns false if the folder has to be listed again through NIO. A listing takes a name twice as once. */
    private boolean listDirectly(
            LinuxFiles linux, boolean followLinks, Predicate<EntryPath> wanted, Consumer<Child> each) {
        int folder = linux.open(root.prefix(), path.toBytes());
        if (folder < 0) {
            return false;
        }
        try {
            return linux.names(folder, name -> {
                EntryPath child = childPath(name);
                if (wanted.test(child)) {
                    each.accept(child(linux.status(folder, NO_PREFIX, name, false), child, followLinks));
                }
            });
        } finally {
            linux.close(folder);
        }
    }

    private EntryPath childPath(byte[] name) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancelledException();
        }
        return path.child(name);
    }

    /** {@code known} is what Linux's own call gave, if that was made and worked. */
    private Child child(@Nullable FileStatus known, EntryPath child, boolean followLinks) {
        if (known != null && known.kind() != FileStatus.Kind.LINK) {
            return plain(child, known);
        }
        Path member = root.resolve(child);
        try {
            FileStatus status = FileStatus.of(member, LinkOption.NOFOLLOW_LINKS);
            if (status.kind() != FileStatus.Kind.LINK) {
                return plain(child, status);
            }
            return followLinks
                    ? follow(member, child)
                    : new Child.LinkText(child, LocalNames.text(Files.readSymbolicLink(member)));
        } catch (IOException e) {
            return new Child.Failed(child, LocalFailures.of(e));
        }
    }

    /** Starts from this folder's real path, so that the links above it are not resolved again. */
    private Child follow(Path link, EntryPath child) throws IOException {
        Path end = RealPaths.resolve(realPath().resolve(link.getFileName()));
        Child target = target(link, child);
        if (target instanceof Child.Subfolder subfolder && subfolder.directory() instanceof LocalDirectory folder) {
            folder.realPath = end;
        }
        return new Child.Link(RealPaths.place(end), target);
    }

    private Child target(Path link, EntryPath child) throws IOException {
        try {
            return plain(child, FileStatus.of(link));
        } catch (NoSuchFileException e) {
            return new Child.DanglingLink(child, LocalNames.text(Files.readSymbolicLink(link)));
        } catch (FileSystemException e) {
            // Resolving stops at a link only when the links form a loop.
            boolean endless = Files.isSymbolicLink(RealPaths.resolve(link));
            return endless ? new Child.LinkLoop(child) : new Child.Failed(child, LocalFailures.of(e));
        }
    }

    private Child plain(EntryPath child, FileStatus status) {
        return switch (status.kind()) {
            case FILE -> new Child.File(status.entry(child, files));
            case FOLDER -> new Child.Subfolder(child, new LocalDirectory(files, child));
            case LINK, SPECIAL -> new Child.Special(child);
        };
    }
}
