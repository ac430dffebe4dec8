package octa.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Finds the programs that stand in for containers. One that is missing fails the test in CI, and skips it elsewhere. */
public final class Tools {
    public static final String INSTALL = "run scripts/test with micromamba and npm on PATH";

    private static final String DOCKER_OR = "start a Docker engine, or ";

    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

    private Tools() {}

    /** A program for which a container would do as well. */
    public static Path program(String name, String remedy) {
        requireServers(name);
        return required(name, DOCKER_OR + remedy);
    }

    /** Looks in {@code $OCTA_TEST_TOOLS/bin}, on PATH, and where daemons are kept. */
    public static Path required(String name, String remedy) {
        Stream<Path> onPath = Arrays.stream(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of);
        return Stream.of(own("bin").stream(), onPath, Stream.of(Path.of("/usr/sbin")))
                .flatMap(folders -> folders)
                .map(folder -> folder.resolve(name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> missing(name, remedy));
    }

    /** A server that is not on PATH, in the first of these folders that has it. */
    public static Path programIn(List<Path> folders, String name, String remedy) {
        requireServers(name);
        return folders.stream()
                .map(folder -> folder.resolve(name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> missing(name, DOCKER_OR + remedy));
    }

    public static Path nodeModule(String name) {
        requireServers(name);
        return own("node_modules")
                .map(modules -> modules.resolve(name))
                .filter(Files::isDirectory)
                .orElseThrow(() -> missing(name, DOCKER_OR + INSTALL));
    }

    public static RuntimeException missing(String name, String remedy) {
        String message = name + " was not found: " + remedy;
        if ("true".equals(System.getenv("CI"))) {
            return new IllegalStateException(message);
        }
        if (REPORTED.add(name)) {
            System.out.println("Skipping the tests that need " + name + ": " + remedy);
        }
        return new TestAbortedException(message);
    }

    private static void requireServers(String name) {
        if ("none".equals(System.getenv("OCTA_TEST_SERVERS"))) {
            throw missing(name, "OCTA_TEST_SERVERS is none");
        }
    }

    /** A folder among the programs that {@code scripts/test} fetches. */
    public static Optional<Path> own(String folder) {
        return Optional.ofNullable(System.getenv("OCTA_TEST_TOOLS"))
                .filter(tools -> !tools.isEmpty())
                .map(tools -> Path.of(tools, folder).toAbsolutePath());
    }
}
