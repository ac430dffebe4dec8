package octa.format.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import octa.format.FormatException;
import octa.format.support.Slice;
import octa.format.support.WriterNotes;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.KeyValue;
import org.jspecify.annotations.Nullable;

/** The metadata of an Arrow schema, and the extension types of its top-level columns. */
public record ArrowNotes(Map<String, String> metadata, Map<String, WriterNotes.Extension> extensions) {
    public static final ArrowNotes NONE = new ArrowNotes(Map.of(), Map.of());

    private static final int MAX_ENTRIES = 1000;

    /** Each of these takes bytes from which {@link ArrowSchemas} has read the columns. */
    public static ArrowNotes ofFramedMessage(Slice bytes) throws FormatException {
        Frame frame = Objects.requireNonNull(Frame.of(bytes));
        return ofMessage(bytes.part(frame.offset(), frame.length()));
    }

    static ArrowNotes ofMessage(Slice bytes) throws FormatException {
        var schema = new org.apache.arrow.flatbuf.Schema();
        org.apache.arrow.flatbuf.Message.getRootAsMessage(bytes.buffer()).header(schema);
        return of(schema);
    }

    static ArrowNotes ofFooter(Slice bytes) throws FormatException {
        return of(
                org.apache.arrow.flatbuf.Footer.getRootAsFooter(bytes.buffer()).schema());
    }

    private static ArrowNotes of(org.apache.arrow.flatbuf.Schema schema) throws FormatException {
        try {
            Map<String, WriterNotes.Extension> extensions = new HashMap<>();
            for (int i = 0; i < schema.fieldsLength(); i++) {
                Field field = schema.fields(i);
                Map<String, String> own = entries(field.customMetadataLength(), field::customMetadata);
                String name = own.get("ARROW:extension:name");
                if (name != null) {
                    extensions.put(
                            text(field.nameAsByteBuffer()),
                            new WriterNotes.Extension(name, own.getOrDefault("ARROW:extension:metadata", "")));
                }
            }
            return new ArrowNotes(entries(schema.customMetadataLength(), schema::customMetadata), extensions);
        } catch (IndexOutOfBoundsException | IllegalArgumentException _) {
            throw ArrowSchemas.damaged();
        }
    }

    private static Map<String, String> entries(int count, IntFunction<KeyValue> entry) {
        Map<String, String> entries = new HashMap<>();
        for (int i = 0; i < Math.min(count, MAX_ENTRIES); i++) {
            String key = text(entry.apply(i).keyAsByteBuffer());
            if (key.equals("pandas") || key.startsWith("ARROW:extension:")) {
                entries.put(key, text(entry.apply(i).valueAsByteBuffer()));
            }
        }
        return entries;
    }

    private static String text(@Nullable ByteBuffer bytes) {
        return bytes == null ? "" : UTF_8.decode(bytes).toString();
    }
}
