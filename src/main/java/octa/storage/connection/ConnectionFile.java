package octa.storage.connection;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import octa.config.Environment;
import octa.error.OctaException;

/** {@code connections.json}. A file that is not fully understood is an error, and so is never written over. */
final class ConnectionFile {
    private static final int VERSION = 1;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final Environment environment;
    private final Path folder;
    private final Path file;

    ConnectionFile(Environment environment) {
        this.environment = environment;
        this.folder = environment.configFolder().toAbsolutePath();
        this.file = folder.resolve("connections.json");
    }

    List<Connection> read() {
        byte[] json;
        try {
            json = Files.readAllBytes(file);
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new OctaException(file + ": cannot be read: " + reason(e), e);
        }
        try {
            requireKnownVersion(json);
            return connections(json);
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
                    replace(toJson(change.apply(read())));
                }
            } catch (IOException e) {
                throw new OctaException(file + ": cannot be written: " + reason(e), e);
            }
        }
    }

    private void replace(byte[] json) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file;
        // Only its owner can read a temporary file.
        Path draft = Files.createTempFile(target.getParent(), "connections", ".tmp");
        try {
            try (var out = FileChannel.open(draft, WRITE)) {
                Channels.newOutputStream(out).write(json);
                out.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Comes first, since a newer file may have any shape. */
    private void requireKnownVersion(byte[] json) throws IOException {
        long version = 0;
        try (JsonParser in = JSON.createParser(json)) {
            expect(in.nextToken() == JsonToken.START_OBJECT, "it is not a JSON object");
            for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
                if (in.nextToken() == JsonToken.VALUE_NUMBER_INT && field.equals("version")) {
                    version = in.getLongValue();
                }
                in.skipChildren();
            }
            expect(in.nextToken() == null, "text follows its end");
        }
        if (version > VERSION) {
            throw new OctaException(file + ": version " + version + " was written by a newer octa; upgrade to use it");
        }
        expect(version == VERSION, "it has no version");
    }

    private List<Connection> connections(byte[] json) throws IOException {
        Map<String, Connection> byName = new LinkedHashMap<>();
        boolean hasList = false;
        try (JsonParser in = JSON.createParser(json)) {
            in.nextToken();
            for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
                JsonToken value = in.nextToken();
                if (field.equals("version")) {
                    continue;
                }
                hasList = field.equals("connections") && value == JsonToken.START_ARRAY;
                expect(hasList, "it may hold only version and a list of connections");
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    Connection connection = connection(in, byName.size() + 1);
                    expect(byName.put(connection.name(), connection) == null, "two are named " + connection.name());
                }
            }
        }
        expect(hasList, "it has no list of connections");
        return List.copyOf(byName.values());
    }

    private Connection connection(JsonParser in, int number) throws IOException {
        try {
            expect(in.currentToken() == JsonToken.START_OBJECT, "not an object");
            Map<String, String> fields = new LinkedHashMap<>();
            for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
                JsonToken value = in.nextToken();
                expect(value.isScalarValue(), "a value is a list or an object");
                if (value != JsonToken.VALUE_NULL) {
                    fields.put(key, in.getText());
                }
            }
            return ConnectionSpec.check(fields, folder, environment);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("connection " + number + ": " + e.getMessage(), e);
        }
    }

    private static byte[] toJson(List<Connection> connections) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = JSON.createGenerator(bytes).useDefaultPrettyPrinter()) {
            out.writeStartObject();
            out.writeNumberField("version", VERSION);
            out.writeArrayFieldStart("connections");
            for (Connection connection : connections) {
                out.writeStartObject();
                for (Map.Entry<String, String> field :
                        ConnectionSpec.fields(connection).entrySet()) {
                    out.writeStringField(field.getKey(), field.getValue());
                }
                out.writeEndObject();
            }
            out.writeEndArray();
            out.writeEndObject();
            out.writeRaw('\n');
        }
        return bytes.toByteArray();
    }

    private static void expect(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalArgumentException(fault);
        }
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
