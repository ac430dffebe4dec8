package octa.format.json;

import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.function.LongSupplier;
import octa.format.infer.Field;

/** Shows each value to its field, which infers the type. */
final class JsonTypes extends RecordWalk {
    private final Field root;
    private final LongSupplier line;

    JsonTypes(JsonTokens tokens, Field root) {
        super(tokens);
        this.root = root;
        this.line = tokens::line;
    }

    @Override
    void startRow(long rowLine) {
        root.startRow(rowLine);
    }

    @Override
    void cell(String column) throws IOException {
        Field field = root.member(column);
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            field.addNull(line);
        }
        value(field, parser.currentToken());
    }

    @Override
    void endRow() {
        root.endRow();
    }

    @Override
    void cellOfRow(String column, String label) throws IOException {
        cell(column);
    }

    @Override
    void column(String name) throws IOException {
        root.member(name);
    }

    private void value(Field field, JsonToken token) throws IOException {
        if (token == JsonToken.START_OBJECT) {
            field.startObject(line);
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                value(field.member(name), parser.nextToken());
            }
            field.endObject();
        } else if (token == JsonToken.START_ARRAY) {
            long start = tokens.line();
            Field element = field.element();
            int length = 0;
            for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                value(element, next);
                length++;
            }
            field.addList(length, start);
        } else if (token != JsonToken.VALUE_NULL && !field.isSettled()) {
            JsonTokens.Start text = tokens.start();
            if (token == JsonToken.VALUE_STRING) {
                field.addString(text.bytes, text.length, line);
            } else {
                field.addNumberOrBoolean(text.bytes, text.length, line);
            }
        }
    }
}
