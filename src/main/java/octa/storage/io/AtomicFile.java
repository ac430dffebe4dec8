package octa.storage.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A local file that is written beside its target and then renamed, so the target is always the old or the whole new one. */
public final class AtomicFile implements AutoCloseable {
    /** Removed if the process is stopped by a signal. */
    private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> UNFINISHED.forEach(AtomicFile::discard)));
    }

    private final Path target;
    private final Path temporary;
    private @Nullable FileChannel draft;
    private boolean isPrivate;

    private AtomicFile(Path target, Path temporary) {
        this.target = target;
        this.temporary = temporary;
    }

    /** Fails at once if the target's folder cannot be written, and creates nothing yet. */
    public static AtomicFile at(Path target) throws IOException {
        Path folder = target.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new FileSystemException(target.toString(), null, "its folder does not exist");
        }
        if (!Files.isWritable(folder)) {
            throw new AccessDeniedException(target.toString());
        }
        return new AtomicFile(target, folder.resolve(".octa-" + Long.toHexString(new Random().nextLong()) + ".tmp"));
    }

    /** Replaces a small file with one that only its owner can read. A link is followed, and stays. */
    public static void writePrivate(Path file, byte[] content) throws IOException {
        try (AtomicFile replacement = at(Files.exists(file) ? file.toRealPath() : file)) {
            replacement.isPrivate = true;
            replacement.open().write(content);
            replacement.commit();
        }
    }

    /**
     * The stream is unbuffered. It writes to a file that has no name where the system allows that, so that even a kill
     * which cannot be caught leaves nothing behind, however long the writing takes.
     */
    public OutputStream open() throws IOException {
        draft = FileChannel.open(
                Files.createTempFile(temporary.getParent(), ".octa-", "~"), READ, WRITE, DELETE_ON_CLOSE);
        return Channels.newOutputStream(draft);
    }

    public void commit() throws IOException {
        UNFINISHED.add(temporary);
        FileAttribute<?>[] permissions = isPrivate && isPosix()
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
        try (FileChannel whole = FileChannel.open(temporary, Set.of(CREATE_NEW, WRITE), permissions)) {
            if (!isPrivate && isPosix() && Files.exists(target)) {
                Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
            }
            Channels.newInputStream(requireNonNull(draft).position(0)).transferTo(Channels.newOutputStream(whole));
            whole.force(true);
        }
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    }

    private boolean isPosix() {
        return Files.getFileAttributeView(target, PosixFileAttributeView.class) != null;
    }

    @Override
    public void close() throws IOException {
        try {
            if (draft != null) {
                draft.close();
            }
        } finally {
            discard(temporary);
        }
    }

    private static void discard(Path temporary) {
        try {
            Files.deleteIfExists(temporary);
        } catch (IOException e) {
            // The failure that led here is the one to report.
        }
        UNFINISHED.remove(temporary);
    }
}
