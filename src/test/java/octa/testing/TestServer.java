package octa.testing;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A real server that is running for the tests. Every path is inside its one bucket or exported folder. Files are
 * written without octa, and may be written from many threads.
 */
public interface TestServer {
    /** Creates or replaces a file, with the folders above it. */
    void put(String path, byte[] content) throws IOException;

    /** Copies the files of a local folder into {@code path}. */
    default void putAll(String path, Path from) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                put(path + "/" + from.relativize(file), Files.readAllBytes(file));
            }
        }
    }

    /** An empty folder: on an object store, a folder marker. */
    void makeFolder(String path) throws IOException;

    void delete(String path) throws IOException;

    InetSocketAddress address();

    /** The way in by a saved connection, at {@code via}: the server's own address, or that of a proxy in front of it. */
    Access access(InetSocketAddress via);

    default Access access() {
        return access(address());
    }

    /** The way in without a saved connection, where the service has one. */
    default Optional<Access> ambient(InetSocketAddress via) {
        return Optional.empty();
    }

    /** Credentials that the server refuses, where it checks any. */
    Optional<Access> wrongLogin();
}
