package octa.report;

import com.fasterxml.jackson.core.io.JsonStringEncoder;

/** Compact JSON text. What {@link Output#data} escapes in it for a terminal is still the same JSON. */
public final class JsonText {
    private JsonText() {}

    public static String of(Cell cell) {
        return switch (cell) {
            case Cell.Text text -> text.value() == null ? "null" : quote(text.value());
            case Cell.Whole number -> Long.toString(number.value());
        };
    }

    public static String quote(String text) {
        var quoted = new StringBuilder(text.length() + 2).append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }
}
