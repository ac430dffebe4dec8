package octa.storage.io;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import octa.error.OctaException;
import octa.run.CancelledException;

/** Temporary files that only this process can read, and that vanish however it ends. */
public final class TempFiles {
    private TempFiles() {}

    /** On Unix the file loses its name as soon as it is open, so not even {@code kill -9} leaves it behind. */
    public static FileChannel open() throws IOException {
        return FileChannel.open(Files.createTempFile(folder(), "octa-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
    }

    /** On Linux, Java itself ignores {@code TMPDIR}. */
    private static Path folder() {
        String property = System.getProperty("java.io.tmpdir");
        String variable = System.getenv().getOrDefault("TMPDIR", "");
        return Path.of(property.equals("/tmp") && !variable.isEmpty() ? variable : property);
    }

    /** What to throw when a temporary file cannot be made, written or read. */
    public static OctaException failure(IOException cause) {
        if (cause instanceof ClosedByInterruptException) {
            return new CancelledException();
        }
        return new OctaException(
                folder() + ": cannot keep temporary files: "
                        + LocalFailures.of(cause).reason() + "; set TMPDIR to a folder with free space",
                cause);
    }
}
