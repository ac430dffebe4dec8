package octa.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.function.LongSupplier;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.SchemaReader;
import octa.format.infer.Field;
import octa.format.infer.ValueParser;
import octa.format.support.Refusals;
import octa.format.text.MemoryBudget;
import octa.storage.io.BulkStream;

/** Walks every record, and shows each value to its field. */
final class Records {
    /** The parser reads this far ahead of the record that it is in. */
    private static final int READ_AHEAD = 1 << 13;

    private final MemoryBudget allowance;
    private final JsonParser parser;
    private final LongSupplier line = this::line;
    private final Start value = new Start();
    private long recordLine = 1;
    private long recordBytes;
    private boolean decoding;
    private long decodedBytes;

    private Records(InputStream text, MemoryBudget allowance) throws IOException {
        this.allowance = allowance;
        // A factory of its own, since a shared one would keep this file's keys. Python writes NaN and Infinity.
        parser = new JsonFactoryBuilder()
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build()
                .createParser(new Metered(text));
    }

    static Field read(InputStream text, MemoryBudget allowance) throws IOException {
        var records = new Records(text, allowance);
        Field root = Field.root(allowance);
        try (JsonParser parser = records.parser) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_ARRAY) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        records.record(root);
                    }
                } else {
                    records.record(root);
                }
            }
        }
        return root;
    }

    private void record(Field root) throws IOException {
        recordLine = line();
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            members(root);
        } else if (parser.currentToken() != JsonToken.VALUE_NULL) {
            throw new FormatException(
                    Code.WRONG_FORMAT, "not a table: the JSON value on line " + recordLine + " is not an object");
        }
        recordBytes = 0;
    }

    private void members(Field object) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            value(object.member(name), parser.nextToken());
        }
    }

    private void value(Field field, JsonToken token) throws IOException {
        if (token == JsonToken.START_OBJECT) {
            field.addObject(line);
            members(field);
        } else if (token == JsonToken.START_ARRAY) {
            long start = line();
            Field element = field.element();
            int length = 0;
            for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                value(element, next);
                length++;
            }
            field.addList(length, start);
        } else if (token != JsonToken.VALUE_NULL && !field.isSettled()) {
            scalar(field, token);
        }
    }

    private void scalar(Field field, JsonToken token) throws IOException {
        value.length = 0;
        decoding = true;
        parser.getText(value);
        decoding = false;
        allowance.charge(-decodedBytes);
        decodedBytes = 0;
        if (token == JsonToken.VALUE_STRING) {
            field.addString(value.bytes, value.length, line);
        } else {
            field.addNumberOrBoolean(value.bytes, value.length, line);
        }
    }

    private long line() {
        return parser.currentTokenLocation().getLineNr();
    }

    /** Stops a record at the limit. The parser holds what it decodes at two bytes a character. */
    private final class Metered extends BulkStream {
        private final InputStream in;

        Metered(InputStream in) {
            this.in = in;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            recordBytes += count;
            if (recordBytes > SchemaReader.MAX_BYTES + READ_AHEAD) {
                throw Refusals.tooLarge("the record on line " + recordLine + " is over 64 MiB");
            }
            // The parser buffers a number unasked, and checks its length only at the end.
            if (count > 0 && (decoding || isAllDigits(buffer, offset, count))) {
                decodedBytes += 2L * count;
                allowance.charge(2L * count);
            }
            return count;
        }

        private static boolean isAllDigits(byte[] buffer, int offset, int count) {
            for (int at = offset; at < offset + count; at++) {
                if (buffer[at] < '0' || buffer[at] > '9') {
                    return false;
                }
            }
            return true;
        }
    }

    /** Keeps as much of a value as inference looks at, in UTF-8. */
    private static final class Start extends Writer {
        private static final int KEPT = ValueParser.MAX_LENGTH + 1;

        final byte[] bytes = new byte[4 * KEPT];
        int length;

        @Override
        public void write(char[] chars, int offset, int count) {
            int end = offset + Math.clamp(KEPT - (long) length, 0, count);
            int at = offset;
            while (at < end && chars[at] < 0x80) {
                bytes[length++] = (byte) chars[at++];
            }
            if (at < end) {
                byte[] rest = new String(chars, at, end - at).getBytes(UTF_8);
                System.arraycopy(rest, 0, bytes, length, rest.length);
                length += rest.length;
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
