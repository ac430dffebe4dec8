package octa.format.support;

import octa.format.FormatException;
import octa.format.FormatException.Code;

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
        String reason = "not " + expected;
        return new FormatException(
                Code.WRONG_FORMAT,
                Magic.describe(head)
                        .map(found -> reason + ": it looks like " + found)
                        .orElse(reason));
    }

    /** A name out of a file, which may be of any length. */
    public static String quoted(String name) {
        return "'" + (name.length() > SHOWN_NAME_LENGTH ? name.substring(0, SHOWN_NAME_LENGTH) + "..." : name) + "'";
    }
}
