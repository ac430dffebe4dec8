package octa.testing;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.images.builder.ImageFromDockerfile;

/** Runs a daemon from a Debian package on a folder of this machine: in a container, or else as it is installed here. */
public final class DebianServer {
    /** Writes the daemon's settings for the addresses that it is to listen on, and returns its arguments. */
    public interface Setup {
        List<String> arguments(List<String> listen) throws IOException;
    }

    private static final int FIRST_CONTAINER_PORT = 8000;

    private DebianServer() {}

    /** Returns where each of its {@code ports} is reached. */
    public static List<InetSocketAddress> start(
            String debianPackage, String daemon, Path folder, int ports, Setup setup)
            throws IOException, InterruptedException {
        if (Containers.available()) {
            return inContainer(debianPackage, daemon, folder, ports, setup);
        }
        String program = Tools.program(daemon, "install " + debianPackage).toString();
        List<InetSocketAddress> addresses = new ArrayList<>();
        while (addresses.size() < ports) {
            addresses.add(Processes.freeAddress());
        }
        List<String> listen = addresses.stream()
                .map(address -> address.getHostString() + ":" + address.getPort())
                .toList();
        Processes.start(folder, addresses.getLast(), Map.of(), command(program, setup.arguments(listen)));
        return addresses;
    }

    private static List<InetSocketAddress> inContainer(
            String debianPackage, String daemon, Path folder, int ports, Setup setup) throws IOException {
        List<Integer> inner = IntStream.range(FIRST_CONTAINER_PORT, FIRST_CONTAINER_PORT + ports)
                .boxed()
                .toList();
        List<String> arguments =
                setup.arguments(inner.stream().map(port -> "0.0.0.0:" + port).toList());
        var image = new ImageFromDockerfile("octa-test-" + daemon, false)
                .withDockerfileFromBuilder(file -> file.from("debian:12-slim")
                        .run("apt-get update && apt-get install -y --no-install-recommends " + debianPackage
                                + " && mkdir -p /run/sshd"));
        var container = new GenericContainer<>(image);
        container.withFileSystemBind(folder.toString(), folder.toString(), BindMode.READ_WRITE);
        container.withCommand(command("/usr/sbin/" + daemon, arguments).toArray(String[]::new));
        inner.forEach(container::addExposedPort);
        String host = Containers.start(container, FIRST_CONTAINER_PORT).getHostString();
        return inner.stream()
                .map(port -> new InetSocketAddress(host, container.getMappedPort(port)))
                .toList();
    }

    private static List<String> command(String program, List<String> arguments) {
        return Stream.concat(Stream.of(program), arguments.stream()).toList();
    }
}
