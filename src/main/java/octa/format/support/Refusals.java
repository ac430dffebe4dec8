package octa.format.support;

import octa.format.FormatException;
import octa.format.FormatException.Code;
import org.jspecify.annotations.Nullable;

/** The reasons for skipping a file, worded alike for every format. */
public final class Refusals {
    private static final int SHOWN_NAME_LENGTH = 80;

    private Refusals() {}

    public static FormatException corrupt(String detail) {
        return new FormatException(Code.CORRUPT, "corrupt: " + detail);
    }

    public static FormatException truncated(String detail) {
        return new FormatException(Code.TRUNCATED, "cut short: " + detail);
    }

    public static FormatException unsupported(String detail) {
        return new FormatException(Code.UNSUPPORTED, "not supported: " + detail);
    }

    public static FormatException tooLarge(String detail) {
        return new FormatException(Code.TOO_LARGE, "too large: " + detail);
    }

    /** {@code expected} is as in "a Parquet file". Says what the file is instead, where its start shows that. */
    public static FormatException wrongFormat(String expected, Slice head) {
        Magic kind = Magic.of(head);
        String found = kind != null ? kind.description() : Magic.isText(head) ? "text" : null;
        return new FormatException(
                Code.WRONG_FORMAT, "not " + expected + (found == null ? "" : ": it looks like " + found));
    }

    /** For a text file or a workbook that is something else. {@code expected} is as in "CSV". */
    public static FormatException misnamed(String expected, String actual) {
        return new FormatException(Code.WRONG_FORMAT, "not " + expected + " as its name says, but " + actual);
    }

    /** The same, for a file that starts with {@code head} and is known not to be of the expected format. */
    public static FormatException misnamed(String expected, byte[] head) {
        FormatException known = unlessText(expected, head);
        return known != null ? known : misnamed(expected, "plain text");
    }

    /** Null if a file that starts with {@code head} may be a text table. */
    public static @Nullable FormatException unlessText(String expected, byte[] head) {
        var start = new Slice(head);
        Magic kind = Magic.of(start);
        if (kind == Magic.ENCRYPTED) {
            return new FormatException(Code.ENCRYPTED, "encrypted: decrypt it first");
        }
        if (kind != null) {
            return misnamed(expected, kind.description());
        }
        return Magic.isBinary(start) ? misnamed(expected, "binary data") : null;
    }

    /** A name out of a file, which may be of any length. */
    public static String quoted(String name) {
        return "'" + (name.length() > SHOWN_NAME_LENGTH ? name.substring(0, SHOWN_NAME_LENGTH) + "..." : name) + "'";
    }
}
