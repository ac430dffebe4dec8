package octa.drift.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.SchemaReader;
import octa.schema.Column;
import octa.schema.Schema;
import octa.schema.TypeNames;
import octa.storage.io.RangeFile;

/** The text of a saved schema: {@code {"octa_schema": 1, "columns": [...]}}, one column a line. */
public final class SavedSchema {
    private static final String MARK = "octa_schema";
    private static final String COLUMNS = "columns";
    private static final int VERSION = 1;
    private static final int HEAD_LENGTH = 256;

    private SavedSchema() {}

    /** A saved schema that is kept beside the data reads as a JSON table with these two columns. */
    public static boolean isOne(FileSchema file) {
        List<Column> columns = file.schema().columns();
        return columns.size() == 2
                && file instanceof FileSchema.Inferred
                && (columns.getFirst().name().equals(MARK)
                        || columns.getLast().name().equals(MARK));
    }

    static String text(Schema schema) {
        var text = new StringJoiner(",", "{\"" + MARK + "\": " + VERSION + ", \"" + COLUMNS + "\": [", "\n]}\n");
        for (Column column : schema.columns()) {
            text.add("\n  {\"name\": " + quoted(column.name()) + ", \"type\": " + quoted(TypeNames.write(column.type()))
                    + "}");
        }
        return text.toString();
    }

    /** Empty if the file is something else. It is known by its content, whatever its name. */
    public static Optional<Schema> read(RangeFile file) throws IOException {
        String head = new String(file.read(0, (int) Math.min(file.size(), HEAD_LENGTH)), UTF_8);
        // A formatter that sorts keys puts the columns first.
        if (!Pattern.compile("\\uFEFF?\\s*\\{\\s*\"(" + MARK + "|" + COLUMNS + ")\"")
                        .matcher(head)
                        .lookingAt()
                || file.size() > SchemaReader.MAX_BYTES) {
            return Optional.empty();
        }
        byte[] bytes = file.read(0, (int) file.size());
        if (!new String(bytes, UTF_8).contains('"' + MARK + '"')) {
            return Optional.empty();
        }
        try (JsonParser json = new JsonFactory().createParser(bytes)) {
            return Optional.of(document(json));
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw new FormatException(Code.CORRUPT, "line " + line + " of the saved schema is not valid JSON", e);
        }
    }

    private static Schema document(JsonParser json) throws IOException {
        List<Column> columns = null;
        json.nextToken();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String key = json.currentName();
            json.nextToken();
            switch (key) {
                case MARK -> checkVersion(json);
                case COLUMNS -> columns = columns(json);
                default -> json.skipChildren();
            }
        }
        if (columns == null) {
            throw damaged(json, "there is no \"columns\" list");
        }
        if (json.nextToken() != null) {
            throw damaged(json, "text follows its end");
        }
        return new Schema(columns);
    }

    private static void checkVersion(JsonParser json) throws IOException {
        if (json.currentToken() != JsonToken.VALUE_NUMBER_INT || json.getLongValue() < VERSION) {
            throw damaged(json, "\"" + MARK + "\" is not a version number");
        }
        if (json.getLongValue() > VERSION) {
            throw new FormatException(
                    Code.UNSUPPORTED, "the saved schema has version " + json.getText() + ", which needs a newer octa");
        }
    }

    private static List<Column> columns(JsonParser json) throws IOException {
        if (json.currentToken() != JsonToken.START_ARRAY) {
            throw damaged(json, "\"columns\" is not a list");
        }
        List<Column> columns = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            columns.add(column(json));
        }
        return columns;
    }

    private static Column column(JsonParser json) throws IOException {
        Map<String, String> texts = new HashMap<>();
        if (json.currentToken() == JsonToken.START_OBJECT) {
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                String key = json.currentName();
                if (json.nextToken() == JsonToken.VALUE_STRING) {
                    texts.put(key, json.getText());
                }
                json.skipChildren();
            }
        }
        String name = texts.get("name");
        String type = texts.get("type");
        if (name == null || type == null) {
            throw damaged(json, "a column needs a \"name\" and a \"type\", both as text");
        }
        try {
            return new Column(name, TypeNames.parse(type));
        } catch (ParseException e) {
            throw damaged(json, "the type of " + name + ": " + e.getMessage());
        }
    }

    private static FormatException damaged(JsonParser json, String why) {
        return new FormatException(
                Code.CORRUPT, "line " + json.currentTokenLocation().getLineNr() + " of the saved schema: " + why);
    }

    /** Half a surrogate pair, which a JSON key may hold, has no UTF-8 form and so is escaped. */
    private static String quoted(String text) {
        var quoted = new StringBuilder("\"");
        String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text))
                .codePoints()
                .forEach(c -> {
                    if (Character.getType(c) == Character.SURROGATE) {
                        quoted.append("\\u").append(Integer.toHexString(c));
                    } else {
                        quoted.appendCodePoint(c);
                    }
                });
        return quoted.append('"').toString();
    }
}
