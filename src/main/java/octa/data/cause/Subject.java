package octa.data.cause;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import octa.data.model.Both;
import octa.data.model.Cause;
import octa.data.model.Role;
import org.jspecify.annotations.Nullable;

/**
 * The column that a cause is about.
 *
 * @param changed the rows in which it changed
 * @param columns the names of all compared columns
 * @param writtenAsCells whether each side writes it as cells of text
 * @param localSide the side whose timestamps have no zone and were taken as UTC, beside instants; otherwise null
 */
public record Subject(
        String column,
        long changed,
        List<String> columns,
        Both<Boolean> writtenAsCells,
        @Nullable Role localSide) {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.=/:+,@%-]+");

    /** {@code claim} is a sentence that starts with the column's name, and still lacks its rows. */
    Cause cause(String kind, long rows, String claim, @Nullable String option) {
        return cause(kind, rows, claim, "", option);
    }

    Cause cause(String kind, long rows, String claim, String remark, @Nullable String option) {
        String where = rows < changed
                ? number(rows) + " of " + number(changed) + " rows"
                : rows == 1 ? "1 row" : rows == 2 ? "both rows" : "all " + number(rows) + " rows";
        return new Cause(kind, rows, claim + " in " + where + remark, option);
    }

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** An option as it is typed in a shell. */
    public static String option(String flag, String value) {
        return flag + (value.startsWith("-") ? "=" : " ") + shellWord(value);
    }

    public static String shellWord(String text) {
        return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
