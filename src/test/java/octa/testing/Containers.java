package octa.testing;

import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** Runs servers with Testcontainers, where there is a Docker engine. */
public final class Containers {
    private Containers() {}

    /** {@code OCTA_TEST_SERVERS=processes} or {@code none} says no, whatever is installed. */
    public static boolean available() {
        return !System.getenv().getOrDefault("OCTA_TEST_SERVERS", "").matches("processes|none")
                && engineIsLikely()
                && DockerClientFactory.instance().isDockerAvailable();
    }

    /** Starts the container, stops it when the JVM ends, and returns where its {@code port} is published. */
    public static InetSocketAddress start(GenericContainer<?> container, int port) {
        container.addExposedPort(port);
        Cleanup.atExit(container::stop);
        container.start();
        return new InetSocketAddress(container.getHost(), container.getMappedPort(port));
    }

    // Testcontainers takes seconds to find that there is none.
    private static boolean engineIsLikely() {
        String home = System.getProperty("user.home");
        return System.getenv("DOCKER_HOST") != null
                || System.getProperty("os.name").startsWith("Windows")
                || Stream.of(
                                "/var/run/docker.sock",
                                System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run") + "/docker.sock",
                                home + "/.docker/run/docker.sock",
                                home + "/.docker/desktop/docker.sock",
                                home + "/.testcontainers.properties")
                        .anyMatch(file -> Files.exists(Path.of(file)));
    }
}
