package octa.format.avro;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Streams a schema's JSON into nodes. Docs, defaults and symbols are skipped, so that they take no memory. */
final class SchemaJson {
    /** Avro's Java writer allows comments, and its Python writer prints NaN as a default. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    /** A level of nesting takes at most a record, its list of fields, a field and a union. */
    private static final int MAX_DEPTH = 4 * (Schema.MAX_NESTING + 2);

    private static final int ABSENT = -1;

    private final JsonParser parser;
    private final Limits limits = new Limits();

    private SchemaJson(JsonParser parser) {
        this.parser = parser;
    }

    static Node parse(Slice json) throws FormatException {
        try (JsonParser parser = JSON.createParser(json.stream())) {
            parser.nextToken();
            return new SchemaJson(parser).node(0);
        } catch (FormatException e) {
            throw e;
        } catch (StreamConstraintsException e) {
            throw Refusals.tooLarge("the schema holds a value that is too long or too deeply nested");
        } catch (IOException e) {
            throw Refusals.corrupt("the schema is not valid JSON");
        }
    }

    private Node node(int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw Limits.tooDeep();
        }
        limits.count();
        return switch (parser.currentToken()) {
            case VALUE_STRING -> new Node.Name(limits.name(parser.getText()));
            case START_ARRAY -> branches(depth + 1);
            case START_OBJECT -> attributes(depth + 1);
            case null, default -> throw Refusals.corrupt("the schema has a type that is no name, object or list");
        };
    }

    private Node branches(int depth) throws IOException {
        var branches = new ArrayList<Node>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            branches.add(node(depth));
        }
        return new Node.Branches(branches);
    }

    private Node attributes(int depth) throws IOException {
        Node type = null;
        Node inner = null;
        Node fields = null;
        String name = null;
        String namespace = null;
        String logicalType = null;
        int size = ABSENT;
        int precision = ABSENT;
        int scale = 0;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            parser.nextToken();
            switch (key) {
                case "type" -> type = node(depth);
                case "items", "values" ->
                    inner = takes(type, key.equals("items") ? "array" : "map") ? node(depth) : inner;
                case "fields" -> fields = takes(type, "record") || takes(type, "error") ? node(depth) : fields;
                case "name" -> name = text();
                case "namespace" -> namespace = text();
                case "logicalType" -> logicalType = text();
                case "size" -> size = number();
                case "precision" -> precision = number();
                case "scale" -> scale = number();
                default -> {}
            }
            parser.skipChildren();
        }
        if (type == null) {
            throw Refusals.corrupt("the schema has a field or an object without a type");
        }
        return new Node.Attributes(type, name, namespace, logicalType, inner, fields, size, precision, scale);
    }

    /** On any other type the same key is the writer's own note, and may hold anything. */
    private static boolean takes(@Nullable Node type, String kind) {
        return type == null || (type instanceof Node.Name(String name) && name.equals(kind));
    }

    private @Nullable String text() throws IOException {
        return parser.currentToken() == JsonToken.VALUE_STRING ? limits.name(parser.getText()) : null;
    }

    private int number() throws IOException {
        boolean isInt = parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() == JsonParser.NumberType.INT;
        return isInt ? parser.getIntValue() : ABSENT;
    }
}
