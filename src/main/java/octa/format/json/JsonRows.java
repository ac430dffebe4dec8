package octa.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import octa.format.FormatException;
import octa.format.Loading.JsonLayout;
import octa.format.RowConsumer;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.format.support.Refusals;
import octa.format.text.ContentDigest;
import octa.format.text.MemoryBudget;
import octa.schema.Schema;

/** Gives each row's values to a consumer. Only a file that is stored column by column is held in memory. */
final class JsonRows extends RecordWalk {
    private static final int VALUE_BYTES = 100;

    private final JsonLayout layout;
    private final RowConsumer consumer;
    private final MemoryBudget budget;
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, Value[]> byLabel = new LinkedHashMap<>();
    private final Value[] cells;
    private final ContentDigest labels = new ContentDigest();
    private final ContentDigest labelledRows = new ContentDigest();
    private long labelCount;
    private boolean labelsOnlyCount = true;
    private long line = 1;
    private long held;

    JsonRows(JsonTokens tokens, Schema schema, JsonLayout layout, RowConsumer consumer, MemoryBudget budget) {
        super(tokens);
        this.layout = layout;
        this.consumer = consumer;
        this.budget = budget;
        schema.columns().forEach(column -> places.put(column.name(), places.size()));
        cells = new Value[places.size()];
        parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
    }

    void read() throws IOException {
        walk(layout);
        for (var row : byLabel.entrySet()) {
            label(row.getKey());
            give(row.getValue());
        }
        // The keys are in no column, so two files hold them alike only if the same rows have them.
        if (!labelsOnlyCount) {
            consumer.leftOut("the rows' keys", "a column for them", labels.hex() + labelledRows.hex());
        }
    }

    @Override
    void label(String label) {
        labels.add(label);
        labelsOnlyCount &= label.equals(Long.toString(labelCount++));
    }

    @Override
    void startRow(long rowLine) {
        line = rowLine;
        Arrays.fill(cells, Value.NULL);
    }

    @Override
    void cell(String column) throws IOException {
        cells[place(column)] = value();
    }

    @Override
    void endRow() throws IOException {
        give(cells);
        hold(-held);
    }

    @Override
    void cellOfRow(String column, String label) throws IOException {
        Value[] row = byLabel.get(label);
        if (row == null) {
            hold(2L * VALUE_BYTES + label.length() + (long) Long.BYTES * cells.length);
            row = new Value[cells.length];
            Arrays.fill(row, Value.NULL);
            byLabel.put(label, row);
        }
        row[place(column)] = value();
    }

    private void give(Value[] row) throws IOException {
        if (layout == JsonLayout.KEYED || layout == JsonLayout.SPLIT || layout == JsonLayout.BY_COLUMN) {
            Arrays.stream(row).map(Value::toString).forEach(labelledRows::add);
        }
        consumer.row(line, row);
    }

    private int place(String column) throws FormatException {
        Integer place = places.get(column);
        if (place == null) {
            throw Refusals.corrupt("it changed while it was read");
        }
        return place;
    }

    private Value value() throws IOException {
        hold(VALUE_BYTES);
        return switch (parser.currentToken()) {
            case START_OBJECT -> object();
            case START_ARRAY -> list();
            case VALUE_STRING -> new Value.Written(text(), Origin.STRING);
            case VALUE_NULL -> Value.NULL;
            default -> new Value.Written(text(), Origin.LITERAL);
        };
    }

    private Value object() throws IOException {
        List<String> names = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            names.add(name);
            values.add(value());
        }
        return new Value.Struct(names, values);
    }

    private Value list() throws IOException {
        List<Value> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value());
        }
        return new Value.ListOf(items);
    }

    private String text() throws IOException {
        String text = tokens.text();
        hold(2L * text.length());
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (Character.getType(text.codePointAt(at)) == Character.SURROGATE) {
                throw Refusals.corrupt("a string on line " + tokens.line() + " escapes half of a character");
            }
        }
        return text;
    }

    private void hold(long bytes) throws FormatException {
        held += bytes;
        budget.charge(bytes);
    }
}
