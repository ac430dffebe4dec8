package octa.format.sqlite;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import octa.run.CancelledException;
import octa.run.Run;
import octa.storage.io.LocalFailures;
import octa.storage.io.RangeFile;
import octa.storage.model.StorageException;

/** A folder that only this user can enter. It goes when it is closed, or when a signal ends the process first. */
final class PrivateCopy implements AutoCloseable {
    private static final int BUFFER = 64 << 10;
    private static final int HEADER = 100;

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

    /** SQLite opens a file by its name. The name goes before the rows come, so not even {@code kill -9} leaves them behind. */
    <T> T read(RangeFile database, Database.Work<T> work, Run run) throws IOException {
        Path copy = folder.resolve("copy.db");
        try (InputStream in = database.stream(0);
                var out = new RandomAccessFile(copy.toFile(), "rw")) {
            out.write(in.readNBytes(HEADER));
            out.setLength(database.size());
            return Database.inUnchangingFile(
                    copy,
                    () -> {
                        remove(folder);
                        write(in, out, run);
                    },
                    work);
        }
    }

    /** SQLite finds a log by its name too, so these two keep theirs until it has opened both. */
    <T> T read(RangeFile database, Path log, Database.Work<T> work, Run run) throws IOException {
        Path copy = folder.resolve("copy.db");
        try (InputStream in = database.stream(0);
                InputStream logIn = Files.newInputStream(log, LinkOption.NOFOLLOW_LINKS);
                var out = new RandomAccessFile(copy.toFile(), "rw");
                var logOut = new RandomAccessFile(copy + "-wal", "rw")) {
            write(in, out, run);
            write(logIn, logOut, run);
        }
        return Database.inOwnFile(copy, opened -> {
            var _ = opened.tables();
            remove(folder);
            return work.apply(opened);
        });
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

    private static void write(InputStream source, RandomAccessFile target, Run run) throws IOException {
        byte[] buffer = new byte[BUFFER];
        for (int length = source.read(buffer); length >= 0; length = source.read(buffer)) {
            run.checkCancelled();
            try {
                target.write(buffer, 0, length);
            } catch (IOException e) {
                throw failure(e);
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
                "could not copy the database to the temporary folder: "
                        + LocalFailures.of(cause).reason() + "; set TMPDIR to a folder with free space",
                cause);
    }
}
