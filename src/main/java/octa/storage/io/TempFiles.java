package octa.storage.io;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.error.OctaException;
import octa.run.CancelledException;

/** Temporary files that only this process can read, and that vanish however it ends. */
public final class TempFiles {
    /** More than the largest native library that is unpacked. */
    private static final long LIBRARY_BYTES = 4 << 20;

    private TempFiles() {}

    /** On Unix the file loses its name as soon as it is open, so not even {@code kill -9} leaves it behind. */
    public static FileChannel open() throws IOException {
        return FileChannel.open(Files.createTempFile(folder(), "octa-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
    }

    /** On Linux, Java itself ignores {@code TMPDIR}. */
    public static Path folder() {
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

    /** Makes libraries unpack their native code in the same folder. Call it before any of them is loaded. */
    public static void shareFolder() {
        String folder = folder().toString();
        System.setProperty("java.io.tmpdir", folder);
        // These ask the JDK, which has read the property already.
        List.of("ZstdTempFolder", "jna.tmpdir")
                .forEach(key -> System.getProperties().putIfAbsent(key, folder));
    }

    /** What to throw when a library could not unpack its native code and load it. */
    public static OctaException noNativeLibrary(Path folder, Throwable cause) {
        String fault;
        try {
            fault = Files.getFileStore(folder).getUsableSpace() < LIBRARY_BYTES
                    ? "its disk is full; set TMPDIR to a folder with free space"
                    : Files.isWritable(folder)
                            ? "set TMPDIR to a folder that allows running programs"
                            : "permission denied; set TMPDIR to a folder of your own";
        } catch (IOException e) {
            fault = LocalFailures.of(e).reason() + "; set TMPDIR to a folder with free space";
        }
        return new OctaException(folder + ": a native library could not be loaded from here: " + fault, cause);
    }
}
