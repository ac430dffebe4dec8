package octa.format.csv;

import java.util.ArrayList;
import java.util.List;
import octa.format.TextSettings;
import octa.format.layout.TableKind;
import org.jspecify.annotations.Nullable;

/**
 * How a file's lines are split. The quote, escape and comment characters may be {@link TextSettings#NONE}.
 *
 * @param skippedLines how many lines at the top are passed over unread
 * @param headerLine a line that is no comment although it may start like one, or 0
 */
record Dialect(char delimiter, char quote, char escape, char comment, long skippedLines, long headerLine) {
    /** Hive's delimiter. Hive quotes nothing, and writes \N for null. */
    static final char CTRL_A = 1;

    /** Whatever the settings leave open is as in RFC 4180. */
    static Dialect of(char delimiter, TextSettings settings, long skippedLines) {
        char usualQuote = delimiter == CTRL_A ? TextSettings.NONE : '"';
        return new Dialect(
                delimiter,
                or(settings.quote(), usualQuote),
                or(settings.escape(), TextSettings.NONE),
                or(settings.comment(), TextSettings.NONE),
                skippedLines,
                settings.headerRow() == null ? 0 : settings.headerRow());
    }

    private static char or(@Nullable Character named, char usual) {
        return named == null ? usual : named;
    }

    Dialect withQuoting(char otherQuote, char otherEscape) {
        return new Dialect(delimiter, otherQuote, otherEscape, comment, skippedLines, headerLine);
    }

    Dialect withComments(long header) {
        return new Dialect(delimiter, quote, escape, '#', skippedLines, header);
    }

    /** The settings, with the way in which this dialect writes null. */
    TextSettings complete(TextSettings settings) {
        if (delimiter != CTRL_A) {
            return settings;
        }
        List<String> nullValues = new ArrayList<>(settings.nullValues());
        nullValues.add("\\N");
        return settings.withNullValues(nullValues);
    }

    TableKind kind() {
        return new TableKind.Delimited(name(), delimiter == ';');
    }

    /** The delimiter's name in messages. */
    String name() {
        return switch (delimiter) {
            case ',' -> "comma";
            case ';' -> "semicolon";
            case '\t' -> "tab";
            case '|' -> "pipe";
            case CTRL_A -> "Ctrl-A";
            default -> "\"" + delimiter + "\"";
        };
    }
}
