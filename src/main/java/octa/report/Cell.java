package octa.report;

import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/** One value of a row. In JSON it is the bare string, number or null. */
public sealed interface Cell {
    Cell NULL = new Text(null);

    record Text(@JsonValue @Nullable String value) implements Cell {}

    record Whole(@JsonValue long value) implements Cell {}

    static Cell of(@Nullable String text) {
        return text == null ? NULL : new Text(text);
    }

    static Cell of(long number) {
        return new Whole(number);
    }
}
