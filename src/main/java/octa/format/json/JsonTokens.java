package octa.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import octa.format.SchemaReader;
import octa.format.infer.ValueParser;
import octa.format.support.Refusals;
import octa.format.text.MemoryBudget;
import octa.storage.io.BulkStream;

/** Jackson's parser, with a limit on a record's length and on the memory that its values take. */
final class JsonTokens implements Closeable {
    /** The parser reads this far ahead of the record that it is in. */
    private static final int READ_AHEAD = 1 << 13;

    final JsonParser parser;

    private final MemoryBudget budget;
    private final Start start = new Start();
    private long recordLine = 1;
    private long recordBytes;
    private boolean decoding;
    private long decodedBytes;

    JsonTokens(InputStream text, MemoryBudget budget) throws IOException {
        this.budget = budget;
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

    long line() {
        return parser.currentTokenLocation().getLineNr();
    }

    /** Counts a record's length from the current token on, and returns its line. */
    long startRecord() {
        recordBytes = 0;
        recordLine = line();
        return recordLine;
    }

    /** As much of the current value as inference looks at. The next call overwrites it. */
    Start start() throws IOException {
        start.length = 0;
        decoding = true;
        parser.getText(start);
        decoded();
        return start;
    }

    /** All of the current value. */
    String text() throws IOException {
        decoding = true;
        String text = parser.getText();
        decoded();
        return text;
    }

    private void decoded() throws IOException {
        decoding = false;
        budget.charge(-decodedBytes);
        decodedBytes = 0;
    }

    @Override
    public void close() throws IOException {
        parser.close();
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
                budget.charge(2L * count);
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
    static final class Start extends Writer {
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
