package octa.format.avro;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Set;
import java.util.regex.Pattern;
import octa.format.FormatException;
import octa.format.support.Limits;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Parses a header's schema with Avro's parser. */
final class AvroSchemas {
    /** Avro's Java writer allows comments, and its Python writer prints NaN as a default. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    /** A level of nesting takes at most a record, its list of fields, a field and a union. */
    private static final int MAX_DEPTH = 4 * (octa.schema.Schema.MAX_NESTING + 2);

    private static final Set<String> UNUSED = Set.of("default", "doc", "aliases", "order");

    /** Some writers put the name of a type in an object of its own, which the parser allows only for a primitive. */
    private static final Pattern WRAPPED_NAME = Pattern.compile("\\{\"type\":(\"[^\"]*\")}");

    private AvroSchemas() {}

    static Schema parse(Slice json) throws FormatException {
        try {
            return new Schema.Parser(NameValidator.NO_VALIDATION).parse(trimmed(json));
        } catch (FormatException e) {
            throw e;
        } catch (StreamConstraintsException e) {
            throw Refusals.tooLarge("the schema holds a value that is too long or too deeply nested");
        } catch (IOException e) {
            throw Refusals.corrupt("the schema is not valid JSON");
        } catch (RuntimeException e) {
            throw Refusals.corrupt("the schema is not a valid Avro schema");
        }
    }

    /** Avro's parser has no limits, and refuses some defaults that writers give, so it is shown only what is needed. */
    private static String trimmed(Slice json) throws IOException {
        var limits = new Limits();
        var text = new StringWriter();
        try (JsonParser in = JSON.createParser(json.stream());
                JsonGenerator out = JSON.createGenerator(text)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                if (in.getParsingContext().getNestingDepth() > MAX_DEPTH) {
                    throw Limits.tooDeep();
                }
                if (token.isStructStart()) {
                    limits.count();
                }
                if (token == JsonToken.FIELD_NAME && UNUSED.contains(in.currentName())) {
                    in.nextToken();
                    in.skipChildren();
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        }
        return WRAPPED_NAME.matcher(text.getBuffer()).replaceAll("$1");
    }
}
