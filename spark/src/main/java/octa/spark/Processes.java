package octa.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs octa as a child process. */
final class Processes {
    private Processes() {}

    /** The archive holds one folder, whose name has octa's version. */
    static Path launcher(Path unpacked) throws IOException {
        try (Stream<Path> folders = Files.list(unpacked)) {
            return folders.map(folder -> folder.resolve("bin/octa").toAbsolutePath())
                    .filter(Files::isExecutable)
                    .findFirst()
                    .orElseThrow(() -> new IOException("the archive holds no bin/octa; make one with scripts/package"));
        }
    }

    /** Returns the exit code. A shard can run for hours, so the child ends with its task or with this JVM. */
    static int run(ProcessBuilder builder, BooleanSupplier stopped) throws IOException, InterruptedException {
        Process process = builder.start();
        var stop = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stop);
        try {
            while (!process.waitFor(1, TimeUnit.SECONDS)) {
                if (stopped.getAsBoolean()) {
                    throw new InterruptedException();
                }
            }
            return process.exitValue();
        } finally {
            process.destroy();
            Runtime.getRuntime().removeShutdownHook(stop);
        }
    }
}
