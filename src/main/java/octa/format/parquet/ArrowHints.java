package octa.format.parquet;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import octa.format.FormatException;
import octa.format.arrow.ArrowNotes;
import octa.format.arrow.ArrowSchemas;
import octa.format.support.Refusals;
import octa.format.support.Slice;
import octa.format.support.WriterNotes;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.schema.Schema;

/**
 * Applies {@code ARROW:schema} as pyarrow does. The stored types rule, and the writer's original ones only add what
 * Parquet cannot say: a time zone's name, a duration, a dictionary, or another layout of the same values.
 */
final class ArrowHints {
    private ArrowHints() {}

    static Schema apply(Schema stored, Slice base64) throws FormatException {
        return new Schema(restore(
                stored.columns(), ArrowSchemas.ofFramedMessage(decode(base64)).columns()));
    }

    /** For a schema that {@link #apply} has taken, or for none. */
    static Map<String, WriterNotes.Extension> extensions(Slice base64) throws FormatException {
        return base64.length() == 0
                ? Map.of()
                : ArrowNotes.ofFramedMessage(decode(base64)).extensions();
    }

    private static Slice decode(Slice base64) throws FormatException {
        try {
            return new Slice(Base64.getDecoder().decode(base64.toArray()));
        } catch (IllegalArgumentException e) {
            throw Refusals.corrupt("the footer's ARROW:schema is not Base64");
        }
    }

    /** By position. Hints for another number of columns are left over from before a rewrite. */
    private static List<Column> restore(List<Column> stored, List<Column> original) {
        if (stored.size() != original.size()) {
            return stored;
        }
        var restored = new ArrayList<Column>();
        for (int i = 0; i < stored.size(); i++) {
            Column column = stored.get(i);
            restored.add(column.withType(restore(column.type(), original.get(i).type())));
        }
        return restored;
    }

    private static DataType restore(DataType stored, DataType original) {
        if (stored instanceof DataType.Struct struct && original instanceof DataType.Struct was) {
            return new DataType.Struct(restore(struct.fields(), was.fields()));
        }
        if (stored instanceof DataType.ListOf list && original instanceof DataType.ListOf was) {
            return new DataType.ListOf(was.layout(), restore(list.element(), was.element()));
        }
        if (stored instanceof DataType.ListOf list && original instanceof DataType.FixedSizeList was) {
            return new DataType.FixedSizeList(restore(list.element(), was.element()), was.size());
        }
        if (stored instanceof DataType.MapOf map && original instanceof DataType.MapOf was) {
            return new DataType.MapOf(restore(map.key(), was.key()), restore(map.value(), was.value()));
        }
        if (stored instanceof DataType.Timestamp time && original instanceof DataType.Timestamp was) {
            return time.zone() == null || was.zone() == null ? stored : new DataType.Timestamp(time.unit(), was.zone());
        }
        if ((stored == Simple.UTF8 || stored == Simple.BINARY) && original instanceof DataType.Dictionary was) {
            return new DataType.Dictionary(was.index(), stored);
        }
        return isStoredAs(original, stored) ? original : stored;
    }

    private static boolean isStoredAs(DataType original, DataType stored) {
        if (stored == Simple.UTF8) {
            return original == Simple.LARGE_UTF8 || original == Simple.UTF8_VIEW;
        }
        if (stored == Simple.BINARY) {
            return original == Simple.LARGE_BINARY || original == Simple.BINARY_VIEW;
        }
        if (stored == Simple.INT64) {
            return original instanceof DataType.Duration;
        }
        return stored instanceof DataType.Decimal decimal
                && original instanceof DataType.Decimal was
                && decimal.precision() == was.precision()
                && decimal.scale() == was.scale();
    }
}
