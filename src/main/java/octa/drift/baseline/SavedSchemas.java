package octa.drift.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import octa.drift.model.Baseline;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.SchemaReader;
import octa.run.Run;
import octa.schema.Column;
import octa.storage.io.RangeFile;

/** Reads and writes the JSON of saved schemas. */
@Singleton
public final class SavedSchemas {
    static final String MARK = "octa_schema";
    static final int VERSION = 1;

    private static final String COLUMNS = "columns";
    private static final int HEAD_LENGTH = 256;

    /** Most scans read no saved schema, and need not pay for building the mapper. */
    private final Provider<ObjectMapper> mapper;

    public SavedSchemas(Provider<ObjectMapper> mapper) {
        this.mapper = mapper;
    }

    /** True if a file that was read as a JSON table is really a saved schema, kept beside the data. */
    public static boolean isOne(FileSchema file) {
        List<Column> columns = file.schema().columns();
        return file instanceof FileSchema.Inferred
                && columns.stream().anyMatch(column -> column.name().equals(MARK))
                && columns.stream().anyMatch(column -> column.name().equals(COLUMNS));
    }

    byte[] bytes(SavedSchema saved) throws JsonProcessingException {
        return mapper.get().writer(new OneColumnALine()).writeValueAsBytes(saved);
    }

    /** Empty if the file is something else. A saved schema is recognised by its content, whatever its name. */
    public Optional<Baseline> read(RangeFile file, Run run) throws IOException {
        Optional<SavedSchema> saved = read(file);
        for (String key : saved.map(SavedSchema::unknownKeys).orElse(List.of())) {
            run.warn("unknown-key", file.name() + ": the key " + key + " is unknown, and has no effect");
        }
        return saved.map(SavedSchema::baseline);
    }

    Optional<SavedSchema> read(RangeFile file) throws IOException {
        String head = new String(file.read(0, (int) Math.min(file.size(), HEAD_LENGTH)), UTF_8);
        if (!Pattern.compile("\\uFEFF?\\s*\\{").matcher(head).lookingAt() || file.size() > SchemaReader.MAX_BYTES) {
            return Optional.empty();
        }
        byte[] bytes = file.read(0, (int) file.size());
        if (!Pattern.compile('"' + MARK + "\"\\s*:")
                .matcher(new String(bytes, UTF_8))
                .find()) {
            return Optional.empty();
        }
        checkVersion(bytes);
        try {
            ObjectMapper json = mapper.get().copy().enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY);
            json.configOverride(List.class).setSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL));
            json.configOverride(Map.class).setSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL));
            return Optional.of(json.readValue(bytes, SavedSchema.class));
        } catch (ValueInstantiationException e) {
            throw damaged(e, ": " + Objects.requireNonNull(e.getCause()).getMessage());
        } catch (JsonMappingException e) {
            String key = e.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .reduce(COLUMNS, (_, inner) -> inner);
            throw damaged(e, ": \"" + key + "\" has the wrong kind of value");
        }
    }

    /** Runs before the rest is bound, since a newer version may have another shape. */
    private void checkVersion(byte[] bytes) throws IOException {
        try (JsonParser json = mapper.get().createParser(bytes)) {
            JsonNode version = json.<JsonNode>readValueAsTree().path(MARK);
            if (json.nextToken() != null) {
                throw new FormatException(Code.CORRUPT, "the saved schema: text follows its end");
            }
            if (!version.isIntegralNumber() || version.asDouble() < VERSION) {
                throw new FormatException(Code.CORRUPT, "the saved schema: \"" + MARK + "\" is not a version number");
            }
            if (version.asDouble() > VERSION) {
                throw new FormatException(
                        Code.UNSUPPORTED, "the saved schema has version " + version + ", which needs a newer octa");
            }
        } catch (JsonProcessingException e) {
            throw damaged(e, " is not valid JSON");
        }
    }

    private static FormatException damaged(JsonProcessingException failure, String why) {
        int line = failure.getLocation() == null ? 1 : failure.getLocation().getLineNr();
        return new FormatException(Code.CORRUPT, "line " + line + " of the saved schema" + why, failure);
    }

    /** Gives each column a line of its own, so that a change to one is one line of a diff. */
    private static final class OneColumnALine extends MinimalPrettyPrinter {
        private static final long serialVersionUID = 1L;

        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(": ");
        }

        @Override
        public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
            json.writeRaw(", ");
        }

        @Override
        public void beforeArrayValues(JsonGenerator json) throws IOException {
            json.writeRaw(inColumns(json) ? "\n  " : "");
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(inColumns(json) ? ",\n  " : ", ");
        }

        @Override
        public void writeEndArray(JsonGenerator json, int count) throws IOException {
            json.writeRaw(inColumns(json) ? "\n]" : "]");
        }

        @Override
        public void writeEndObject(JsonGenerator json, int count) throws IOException {
            json.writeRaw(json.getOutputContext().getNestingDepth() == 1 ? "}\n" : "}");
        }

        private static boolean inColumns(JsonGenerator json) {
            return json.getOutputContext().getNestingDepth() == 2
                    && COLUMNS.equals(json.getOutputContext().getParent().getCurrentName());
        }
    }
}
