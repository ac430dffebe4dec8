package octa.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.Loading.JsonLayout;
import octa.format.support.Limits;
import octa.schema.Schema;

/** Finds the rows and their cells in each {@link JsonLayout}. A subclass reads the cells' values. */
abstract class RecordWalk {
    /** The file starts like one of pandas' layouts, and then goes on in another way. */
    static final class OtherLayout extends IOException {
        private static final long serialVersionUID = 1L;
    }

    final JsonTokens tokens;
    final JsonParser parser;

    RecordWalk(JsonTokens tokens) {
        this.tokens = tokens;
        this.parser = tokens.parser;
    }

    abstract void startRow(long line) throws IOException;

    /** Reads the value that starts at the current token. */
    abstract void cell(String column) throws IOException;

    abstract void endRow() throws IOException;

    /** Like {@link #cell}, in a file that is stored column by column. */
    abstract void cellOfRow(String column, String label) throws IOException;

    /** A column's name, where the layout lists them. */
    void column(String name) throws IOException {}

    /** The next row's key or index. */
    void label(String label) throws IOException {}

    final void walk(JsonLayout layout) throws IOException {
        if (layout == JsonLayout.LINES || layout == JsonLayout.ARRAY) {
            records();
            return;
        }
        expect(parser.nextToken() == JsonToken.START_OBJECT);
        var columns = new ArrayList<String>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            switch (layout) {
                case KEYED -> keyed(key);
                case BY_COLUMN -> byColumn(key);
                case SPLIT -> split(key, columns);
                default -> table(key);
            }
        }
        expect(parser.nextToken() == null);
    }

    private void records() throws IOException {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            if (token == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    record();
                }
            } else {
                record();
            }
        }
    }

    private void record() throws IOException {
        long line = tokens.startRecord();
        boolean object = parser.currentToken() == JsonToken.START_OBJECT;
        if (!object && parser.currentToken() != JsonToken.VALUE_NULL) {
            throw new FormatException(
                    Code.WRONG_FORMAT, "not a table: the JSON value on line " + line + " is not an object");
        }
        startRow(line);
        for (String name = object ? parser.nextFieldName() : null; name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            cell(name);
        }
        endRow();
    }

    private void keyed(String key) throws IOException {
        expect(parser.currentToken() == JsonToken.START_OBJECT);
        label(key);
        record();
    }

    private void byColumn(String name) throws IOException {
        expect(parser.currentToken() == JsonToken.START_OBJECT);
        column(name);
        for (String label = parser.nextFieldName(); label != null; label = parser.nextFieldName()) {
            parser.nextToken();
            tokens.startRecord();
            cellOfRow(name, label);
        }
    }

    private void split(String key, List<String> columns) throws IOException {
        expect(parser.currentToken() == JsonToken.START_ARRAY);
        expect(key.equals("columns") || key.equals("index") || key.equals("data"));
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            long line = tokens.startRecord();
            if (key.equals("data")) {
                splitRow(line, columns);
                continue;
            }
            expect(parser.currentToken().isScalarValue());
            if (key.equals("index")) {
                label(tokens.text());
            } else if (columns.size() < Schema.MAX_COLUMNS) {
                columns.add(tokens.text());
                column(columns.getLast());
            } else {
                throw Limits.tooManyColumns();
            }
        }
        expect(new HashSet<>(columns).size() == columns.size());
    }

    private void splitRow(long line, List<String> columns) throws IOException {
        expect(parser.currentToken() == JsonToken.START_ARRAY);
        startRow(line);
        int count = 0;
        for (; parser.nextToken() != JsonToken.END_ARRAY && count < columns.size(); count++) {
            cell(columns.get(count));
        }
        if (count < columns.size() || parser.currentToken() != JsonToken.END_ARRAY) {
            throw new FormatException(
                    Code.CORRUPT,
                    "corrupt: a row on line " + line + " does not have a value for each of its " + columns.size()
                            + " columns");
        }
        endRow();
    }

    private void table(String key) throws IOException {
        if (key.equals("schema")) {
            parser.skipChildren();
            return;
        }
        expect(key.equals("data") && parser.currentToken() == JsonToken.START_ARRAY);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            expect(parser.currentToken() == JsonToken.START_OBJECT);
            record();
        }
    }

    private static void expect(boolean holds) throws OtherLayout {
        if (!holds) {
            throw new OtherLayout();
        }
    }
}
