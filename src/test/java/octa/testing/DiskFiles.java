package octa.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The writing half of a server whose files lie in a folder on this machine. */
public abstract class DiskFiles implements TestServer {
    protected final Path root;

    protected DiskFiles(Path root) {
        this.root = root;
    }

    @Override
    public void put(String path, byte[] content) throws IOException {
        Path file = root.resolve(path);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }

    @Override
    public void makeFolder(String path) throws IOException {
        Files.createDirectories(root.resolve(path));
    }

    @Override
    public void delete(String path) throws IOException {
        Files.delete(root.resolve(path));
    }
}
