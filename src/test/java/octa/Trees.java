package octa;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Makes the folders that tests compare. */
public final class Trees {
    private Trees() {}

    /** Each file is written "path=content". */
    public static Path folder(Path folder, String... files) throws IOException {
        Files.createDirectories(folder);
        for (String file : files) {
            int equals = file.lastIndexOf('=');
            write(
                    folder.resolve(file.substring(0, equals)),
                    file.substring(equals + 1).getBytes(UTF_8));
        }
        return folder;
    }

    public static Path write(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    public static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList().reversed()) {
                Files.delete(path);
            }
        }
    }

    /** A name that need not be UTF-8, in percent-encoding. */
    public static Path rawName(Path folder, String encoded) {
        return Path.of(URI.create(folder.toUri() + encoded));
    }

    /** A file of zeros that takes long to read and no room on disk. */
    public static void hole(Path file, long size) throws IOException {
        Files.createDirectories(file.getParent());
        try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(size);
        }
    }
}
