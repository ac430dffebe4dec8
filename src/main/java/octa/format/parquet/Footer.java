package octa.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import octa.format.FormatException;
import octa.format.support.Cursor;
import octa.format.support.FileWindow;
import octa.format.support.Limits;
import octa.format.support.Magic;
import octa.format.support.Refusals;
import octa.format.support.Slice;

/**
 * Parquet's {@code FileMetaData}, still encoded, and the two parts of it that decide the columns. Finding those is
 * much quicker than decoding them, and the files of one table repeat them.
 *
 * @param elements the list of {@code SchemaElement}
 * @param keyValues the list of {@code KeyValue}, or empty
 * @param arrowSchema the value of {@code ARROW:schema}, or empty
 */
record Footer(Slice bytes, Slice elements, Slice keyValues, Slice arrowSchema) {
    private static final int SCHEMA = 2;
    private static final int ROW_GROUPS = 4;
    private static final int KEY_VALUE_METADATA = 5;
    private static final int KEY = 1;
    private static final int VALUE = 2;
    private static final Slice ARROW_KEY = Slice.of("ARROW:schema");

    /** The footer's length, and the magic bytes. */
    private static final int TRAILER = 8;

    static Footer read(FileWindow window) throws IOException {
        Slice tail = window.tail();
        if (tail.length() <= TRAILER || !Magic.PARQUET.ends(tail)) {
            throw withoutFooter(window.head(), tail);
        }
        long length = Integer.toUnsignedLong(tail.int32(tail.length() - TRAILER));
        return of(window.footer(length, TRAILER));
    }

    private static FormatException withoutFooter(Slice head, Slice tail) {
        if (Magic.ENCRYPTED_PARQUET.starts(head) && tail.length() > TRAILER && Magic.ENCRYPTED_PARQUET.ends(tail)) {
            return new FormatException(
                    FormatException.Code.ENCRYPTED, "encrypted: the footer cannot be read without its key");
        }
        // "PARENT,CHILD" is a line of text.
        boolean encrypted = Magic.ENCRYPTED_PARQUET.starts(head) && !Magic.isText(head);
        return encrypted || Magic.PARQUET.couldStart(head)
                ? Refusals.truncated("it starts as Parquet but has no footer")
                : Refusals.wrongFormat("a Parquet file", head);
    }

    private static Footer of(Slice bytes) throws FormatException {
        Slice elements = null;
        Slice rowGroups = null;
        Slice keyValues = Slice.EMPTY;
        var fields = new Thrift(new Cursor(bytes, "footer"));
        while (fields.next()) {
            switch (fields.id()) {
                case SCHEMA -> elements = fields.list();
                case ROW_GROUPS -> rowGroups = fields.list();
                case KEY_VALUE_METADATA -> keyValues = fields.list();
                default -> fields.skip();
            }
        }
        if (elements == null || rowGroups == null) {
            throw Refusals.corrupt("the footer lacks its " + (elements == null ? "schema" : "row groups"));
        }
        if (Thrift.structCount(new Cursor(elements, "schema")) > Limits.MAX_TYPES) {
            throw Limits.tooManyColumns();
        }
        return new Footer(
                bytes,
                elements,
                keyValues,
                entries(keyValues, ARROW_KEY::equals).getOrDefault(ARROW_KEY, Slice.EMPTY));
    }

    /** What pandas and Spark noted. */
    Map<String, String> metadata() throws FormatException {
        Map<String, String> texts = new HashMap<>();
        entries(keyValues, key -> key.equals(Slice.of("pandas")) || key.startsWith(Slice.of("org.apache.spark.")))
                .forEach((key, value) ->
                        texts.put(new String(key.toArray(), UTF_8), new String(value.toArray(), UTF_8)));
        return texts;
    }

    private static Map<Slice, Slice> entries(Slice keyValues, Predicate<Slice> wanted) throws FormatException {
        Map<Slice, Slice> entries = new HashMap<>(2);
        var pairs = new Cursor(keyValues, "footer");
        for (int left = keyValues.length() == 0 ? 0 : Thrift.structCount(pairs); left > 0; left--) {
            Slice key = Slice.EMPTY;
            Slice value = Slice.EMPTY;
            var pair = new Thrift(pairs);
            while (pair.next()) {
                switch (pair.id()) {
                    case KEY -> key = pair.binary();
                    case VALUE -> value = pair.binary();
                    default -> pair.skip();
                }
            }
            if (wanted.test(key)) {
                entries.putIfAbsent(key, value);
            }
        }
        return entries;
    }
}
