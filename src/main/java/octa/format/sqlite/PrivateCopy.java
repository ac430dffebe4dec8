package octa.format.sqlite;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.io.RangeFile;
import octa.storage.model.StorageException;

/** A folder that only this user can enter. It goes when it is closed, or when a signal ends the process first. */
final class PrivateCopy implements AutoCloseable {
    private static final int BUFFER = 64 << 10;

    private final Path folder;
    private final Thread onExit;

    private PrivateCopy(Path folder) {
        this.folder = folder;
        this.onExit = new Thread(() -> remove(folder));
    }

    static PrivateCopy in(Path parent) throws StorageException {
        try {
            var copy = new PrivateCopy(Files.createTempDirectory(parent, "octa-sqlite-"));
            copy.removeOnExit();
            return copy;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Copies the database, with its log if it has one, and returns the copy. */
    Path of(RangeFile database, Optional<Path> log, Run run) throws StorageException {
        Path copy = folder.resolve("copy.db");
        try {
            write(database.stream(0), copy, run);
            if (log.isPresent()) {
                write(Files.newInputStream(log.get(), LinkOption.NOFOLLOW_LINKS), folder.resolve("copy.db-wal"), run);
            }
            return copy;
        } catch (StorageException e) {
            throw e;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        remove(folder);
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException _) {
            // The process is ending, and the hook will find nothing.
        }
    }

    private void removeOnExit() {
        try {
            Runtime.getRuntime().addShutdownHook(onExit);
        } catch (IllegalStateException _) {
            remove(folder);
            throw new CancelledException();
        }
    }

    private static void write(InputStream source, Path target, Run run) throws IOException {
        try (source;
                OutputStream out = Files.newOutputStream(target)) {
            byte[] buffer = new byte[BUFFER];
            for (int length = source.read(buffer); length >= 0; length = source.read(buffer)) {
                run.checkCancelled();
                out.write(buffer, 0, length);
            }
        }
    }

    private static void remove(Path folder) {
        try {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
                for (Path file : files) {
                    Files.deleteIfExists(file);
                }
            }
            Files.delete(folder);
        } catch (IOException _) {
            // Gone already, or beyond anything that could be done here. The columns are still right.
        }
    }

    private static StorageException failure(IOException cause) {
        return new StorageException(
                StorageException.Code.IO_ERROR,
                "could not copy the database to the temporary folder: " + cause.getMessage(),
                cause);
    }
}
