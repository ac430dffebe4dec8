package octa.storage.connection;

import static com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_TRAILING_TOKENS;
import static com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static octa.storage.connection.ValueRule.require;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import octa.error.OctaException;
import octa.storage.io.AtomicFile;

/** {@code connections.json}. A file that is not fully understood is an error, and so is never written over. */
final class ConnectionFile {
    private static final int VERSION = 1;

    private final ConnectionSpec spec;
    private final ObjectMapper json;
    private final Path folder;
    private final Path file;

    /** A connection's values are read as text, so {@code 22} and {@code "22"} are alike. */
    @RegisterForReflection
    record Saved(int version, List<Map<String, String>> connections) {}

    ConnectionFile(Path folder, ConnectionSpec spec, ObjectMapper json) {
        this.spec = spec;
        this.json = json;
        this.folder = folder.toAbsolutePath();
        this.file = this.folder.resolve("connections.json");
    }

    List<Connection> read() {
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(file);
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new OctaException(file + ": cannot be read: " + reason(e), e);
        }
        try {
            return connections(bytes);
        } catch (IOException e) {
            throw damaged("it is not valid JSON");
        } catch (IllegalArgumentException e) {
            throw damaged(String.valueOf(e.getMessage()));
        }
    }

    /** Reads, changes and replaces the file while no other thread or process does. */
    void update(UnaryOperator<List<Connection>> change) {
        // A file lock keeps out other processes only.
        synchronized (ConnectionFile.class) {
            try {
                if (!Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                try (var lock = FileChannel.open(folder.resolve("connections.lock"), CREATE, WRITE);
                        var _ = lock.lock()) {
                    AtomicFile.writePrivate(file, toJson(change.apply(read())));
                }
            } catch (IOException e) {
                throw new OctaException(file + ": cannot be written: " + reason(e), e);
            }
        }
    }

    private List<Connection> connections(byte[] bytes) throws IOException {
        ObjectReader strict = json.reader()
                .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .withFeatures(FAIL_ON_TRAILING_TOKENS, FAIL_ON_UNKNOWN_PROPERTIES);
        // The version comes first, since a newer file may have any shape.
        JsonNode tree = strict.readTree(bytes);
        long version = tree.path("version").longValue();
        if (version > VERSION) {
            throw new OctaException(file + ": version " + version + " was written by a newer octa; upgrade to use it");
        }
        require(version == VERSION, "it has no version");
        require(tree.path("connections").isArray(), "it has no list of connections");
        Saved saved;
        try {
            saved = strict.treeToValue(tree, Saved.class);
        } catch (JsonMappingException e) {
            throw new IllegalArgumentException(misfit(e.getPath()), e);
        }
        Map<String, Connection> byName = new LinkedHashMap<>();
        for (Map<String, String> fields : saved.connections()) {
            Connection connection;
            try {
                require(fields != null, "not an object");
                fields.values().removeIf(Objects::isNull);
                connection = spec.check(fields, folder);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("connection " + (byName.size() + 1) + ": " + e.getMessage(), e);
            }
            require(byName.put(connection.name(), connection) == null, "two are named " + connection.name());
        }
        return List.copyOf(byName.values());
    }

    /** Jackson's own message is not used, since it quotes the value. */
    private static String misfit(List<JsonMappingException.Reference> path) {
        if (path.size() < 2) {
            return "it may hold only version and a list of connections";
        }
        return "connection " + (path.get(1).getIndex() + 1) + ": "
                + (path.size() == 2 ? "not an object" : "a value is a list or an object");
    }

    private byte[] toJson(List<Connection> connections) throws IOException {
        var saved = new Saved(
                VERSION,
                connections.stream()
                        .<Map<String, String>>map(ConnectionSpec::fields)
                        .toList());
        return (json.writerWithDefaultPrettyPrinter().writeValueAsString(saved) + "\n").getBytes(UTF_8);
    }

    private OctaException damaged(String fault) {
        return new OctaException(file + ": damaged (" + fault + "); repair it or move it away");
    }

    private static String reason(IOException failure) {
        return switch (failure) {
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException known -> Objects.requireNonNullElse(known.getReason(), "its folder is not usable");
            default -> Objects.requireNonNullElse(failure.getMessage(), "an I/O error");
        };
    }
}
