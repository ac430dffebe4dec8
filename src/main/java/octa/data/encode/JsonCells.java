package octa.data.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import octa.data.cell.CellColumn;
import octa.data.cell.CellKind;
import octa.data.cell.TokenBuffer;
import octa.data.cell.ValueText;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import octa.schema.Types;
import org.jspecify.annotations.Nullable;

/** The cells of a column that is declared to be JSON. Spacing, escapes and the order of an object's keys do not count. */
final class JsonCells {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d{1,6})?");

    private JsonCells() {}

    /** Null if the text is not one JSON value. */
    static @Nullable Value parse(byte[] bytes, int from, int to) {
        try (JsonParser parser = JSON.createParser(bytes, from, to - from)) {
            Value value = parser.nextToken() == null ? null : value(parser, 0);
            return parser.nextToken() == null ? value : null;
        } catch (IOException _) {
            return null;
        }
    }

    private static Value value(JsonParser parser, int depth) throws IOException {
        if (depth > Schema.MAX_NESTING) {
            throw new IOException("too deep");
        }
        JsonToken token = parser.currentToken();
        if (!token.isStructStart()) {
            String text = parser.getText();
            if (!UTF_8.newEncoder().canEncode(text)) {
                throw new IOException("half of a character");
            }
            return token == JsonToken.VALUE_NULL
                    ? Value.NULL
                    : new Value.Written(text, token == JsonToken.VALUE_STRING ? Origin.STRING : Origin.LITERAL);
        }
        List<String> names = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (JsonToken next = parser.nextToken(); !next.isStructEnd(); next = parser.nextToken()) {
            if (next == JsonToken.FIELD_NAME) {
                names.add(parser.currentName());
            } else {
                values.add(value(parser, depth + 1));
            }
        }
        return token == JsonToken.START_OBJECT ? new Value.Struct(names, values) : new Value.ListOf(values);
    }

    /** Text that is not JSON stays text. */
    static void putDocument(CellColumn out, int row, byte[] bytes, int from, int to) {
        Value document = parse(bytes, from, to);
        if (document == null) {
            out.setString(row, bytes, from, to);
        } else {
            put(out, row, document, Simple.NULL);
        }
    }

    static void put(CellColumn out, int row, Value value, DataType type) {
        var tokens = new TokenBuffer();
        write(value, type, tokens);
        out.setBytes(row, CellKind.NESTED, tokens.array(), 0, tokens.length());
    }

    private static void write(Value value, DataType type, TokenBuffer out) {
        switch (value) {
            case Value.Null _ -> out.token(CellKind.NULL, 0);
            case Value.ListOf list -> {
                out.token(CellKind.OPEN, NestedEncoder.LIST);
                list.items().forEach(item -> write(item, Objects.requireNonNullElse(Types.element(type), type), out));
                out.token(CellKind.END, 0);
            }
            case Value.Struct object -> object(object.names(), object.values(), type, out);
            case Value.MapOf map ->
                object(map.keys().stream().map(key -> text(key, Simple.NULL)).toList(), map.values(), type, out);
            case Value.Int _, Value.Decimal _, Value.Real _, Value.Bool _ -> literal(text(value, type), out);
            case Value.Written(String text, Origin origin) when origin == Origin.LITERAL -> literal(text, out);
            default -> out.string(text(value, type));
        }
    }

    private static void object(List<String> names, List<Value> values, DataType type, TokenBuffer out) {
        out.token(CellKind.OPEN, NestedEncoder.STRUCT);
        IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparing(names::get))
                .forEachOrdered(place -> {
                    out.string(names.get(place));
                    write(values.get(place), Types.field(type, names.get(place)), out);
                });
        out.token(CellKind.END, 0);
    }

    private static void literal(String text, TokenBuffer out) {
        String canonical = NUMBER.matcher(text).matches()
                ? new BigDecimal(text).stripTrailingZeros().toString()
                : text;
        out.token(CellKind.BOOLEAN, 0);
        out.string(canonical);
    }

    private static String text(Value value, DataType type) {
        return Objects.requireNonNullElse(ValueText.of(value, type), "null");
    }
}
