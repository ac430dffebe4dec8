package octa.format.support;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import octa.format.Batch;
import octa.format.ColumnVector;
import octa.format.FileSchema;
import octa.format.Value;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What pandas, Arrow and Spark keep in a file's metadata although it is part of the values. Their own readers apply it,
 * and so the rows that octa compares have it applied too.
 */
public final class WriterNotes {
    /** One of Arrow's extension types. */
    public record Extension(String name, String metadata) {}

    /** An index that pandas keeps as a run of numbers, and not as a column. */
    private record Range(String name, long start, long stop, long step) {}

    private static final String PANDAS = "pandas";
    private static final Pattern PARAMETER = Pattern.compile("\"(freq|closed)\"\\s*:\\s*\"([^\"]*)\"");
    private static final Pattern NAMED_RANGE =
            Pattern.compile("\"index_columns\"\\s*:\\s*\\[\\s*\\{(?![^}]*\"name\"\\s*:\\s*null)");

    private final List<Column> columns = new ArrayList<>();
    private final Map<String, FileSchema.Note> notes;

    /** By the place of a column. */
    private final Map<Integer, BiFunction<ColumnVector, Integer, ColumnVector>> changes = new HashMap<>();

    private final @Nullable Range index;

    /**
     * Works out what the notes of one file change.
     *
     * @param extensions by the name of a top-level column
     * @param known the notes that the format itself gives
     * @param rows how many the file has, or -1 if that is not known
     */
    public WriterNotes(
            Schema stored,
            Map<String, String> metadata,
            Map<String, Extension> extensions,
            Map<String, FileSchema.Note> known,
            long rows) {
        notes = new HashMap<>(known);
        for (Column column : stored.columns()) {
            SparkCalendar calendar = SparkCalendar.of(
                    metadata, column.type(), notes.get(column.name()) == FileSchema.Note.UNDECLARED_ZONE);
            if (calendar != null) {
                changes.put(columns.size(), calendar::rebase);
            }
            Extension extension = extensions.get(column.name());
            columns.add(extension == null ? column : extended(column, extension));
        }
        Set<String> names = columns.stream().map(Column::name).collect(Collectors.toSet());
        if (columns.contains(new Column("__index_level_0__", Simple.INT64)) && !names.contains("__index_level_1__")) {
            notes.put("__index_level_0__", FileSchema.Note.ROW_NUMBERS);
        }
        Range range = namesAnIndex(metadata) ? range(Objects.requireNonNull(metadata.get(PANDAS))) : null;
        // pandas ignores a range that was left over from before the rows were filtered or divided.
        boolean fits =
                range != null && (rows < 0 || rows == Math.max(0, Math.ceilDiv(range.stop - range.start, range.step)));
        index = range != null && fits && !names.contains(range.name) ? range : null;
        if (index != null) {
            columns.add(new Column(index.name, Simple.INT64));
        }
    }

    /** Whether the metadata may hold an index with a name. */
    public static boolean namesAnIndex(Map<String, String> metadata) {
        return NAMED_RANGE.matcher(metadata.getOrDefault(PANDAS, "")).find();
    }

    public FileSchema.Stored rowSchema() {
        return new FileSchema.Stored(new Schema(columns), null, Map.of(), notes);
    }

    /** The stored rows with the columns of {@link #rowSchema}. */
    public Batch apply(Batch stored) {
        if (changes.isEmpty() && index == null) {
            return stored;
        }
        List<ColumnVector> vectors = new ArrayList<>(stored.columns());
        changes.forEach((place, change) -> vectors.set(place, change.apply(vectors.get(place), stored.size())));
        if (index != null) {
            var values = new long[stored.size()];
            for (int row = 0; row < values.length; row++) {
                values[row] = index.start + (stored.numbers()[row] - 1) * index.step;
            }
            vectors.add(new ColumnVector.Longs(Simple.INT64, values, null));
        }
        return stored.with(vectors);
    }

    private Column extended(Column column, Extension extension) {
        Matcher parameter = PARAMETER.matcher(extension.metadata);
        if (extension.name.equals("arrow.json")) {
            notes.put(column.name(), FileSchema.Note.JSON);
        } else if (extension.name.equals("arrow.bool8") && column.type() == Simple.INT8) {
            change(value -> new Value.Bool(!value.equals(new Value.Int(0))));
            return column.withType(Simple.BOOLEAN);
        } else if (extension.name.startsWith("pandas.") && parameter.find()) {
            // A period is a count of its frequency, and an interval holds its ends only if it is closed there.
            List<String> names = List.of(extension.name.substring("pandas.".length()), parameter.group(1));
            var text = new Value.Text(parameter.group(2));
            change(value -> new Value.Struct(names, List.of(value, text)));
            return column.withType(new DataType.Struct(
                    List.of(new Column(names.getFirst(), column.type()), new Column(names.getLast(), Simple.UTF8))));
        }
        return column;
    }

    private void change(UnaryOperator<Value> change) {
        changes.put(
                columns.size(),
                (vector, size) -> vector.map(size, value -> value instanceof Value.Null ? value : change.apply(value)));
    }

    /** Null if the metadata is not as pandas writes it. */
    private static @Nullable Range range(String pandas) {
        try (JsonParser json = new JsonFactory().createParser(pandas)) {
            json.nextToken();
            for (String key = json.nextFieldName();
                    key != null && !key.equals("index_columns");
                    key = json.nextFieldName()) {
                json.nextToken();
                json.skipChildren();
            }
            Map<String, String> fields = new HashMap<>();
            if (json.nextToken() == JsonToken.START_ARRAY && json.nextToken() == JsonToken.START_OBJECT) {
                for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                    json.nextToken();
                    fields.put(key, json.getText());
                    json.skipChildren();
                }
            }
            String name = fields.get("name");
            long step = Long.parseLong(fields.getOrDefault("step", ""));
            return name == null || step == 0
                    ? null
                    : new Range(
                            name,
                            Long.parseLong(fields.getOrDefault("start", "")),
                            Long.parseLong(fields.getOrDefault("stop", "")),
                            step);
        } catch (IOException | NumberFormatException _) {
            return null;
        }
    }
}
