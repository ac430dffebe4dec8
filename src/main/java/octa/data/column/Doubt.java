package octa.data.column;

/** Something that octa cannot know about a column, and on which the verdict {@code same} could hang. */
public enum Doubt {
    TIME_ZONE(true),
    DATE_ORDER(true),
    DECIMAL_MARK(true),
    /** Nested values or lengths of time, written as text that is not JSON. */
    OWN_NOTATION(true),
    /** Numbers or booleans that no one format could have written, and that may be codes. */
    SPELLING(false),
    /** Years of two digits. */
    CENTURY(false),
    NULL_OR_EMPTY(false);

    private final boolean hidesValues;

    Doubt(boolean hidesValues) {
        this.hidesValues = hidesValues;
    }

    /** Whether the values themselves are unknown, so that only a trace of them can be compared. */
    public boolean hidesValues() {
        return hidesValues;
    }

    /** What is not known of the column. */
    public String problem(String name) {
        String column = "'" + name + "'";
        return switch (this) {
            case TIME_ZONE -> "some timestamps in " + column + " have no time zone, and others have one";
            case DATE_ORDER -> "dates in " + column + " can be read as D/M/Y or M/D/Y";
            case DECIMAL_MARK -> "numbers in " + column + " can be read with a decimal point or a decimal comma";
            case OWN_NOTATION -> column + " holds nested values or lengths of time, which one side writes as text";
            case SPELLING -> "no one format could have written the values of " + column + ", so they may be text";
            case CENTURY -> "years in " + column + " have two digits, so their century is not known";
            case NULL_OR_EMPTY ->
                column + " holds both null and the empty string, and one side cannot show which is which";
        };
    }

    /** The option that settles it. */
    public String remedy(String column, ValueKind kind) {
        return switch (this) {
            case TIME_ZONE -> "name the zone of those that have none with --time-zone ZONE (time_zone)";
            case DATE_ORDER -> "pass --date-order dmy or mdy (date_order)";
            case DECIMAL_MARK -> "pass --decimal-mark point or comma (decimal_mark)";
            case OWN_NOTATION -> "leave it out with --ignore-column " + column + " (ignore_columns)";
            case SPELLING ->
                "pass --type " + column + (kind == ValueKind.BOOLEAN ? "=boolean" : "=number") + " or " + column
                        + "=text (types)";
            case CENTURY -> "if they lie between 1969 and 2068, pass --type " + column + "=date (types)";
            case NULL_OR_EMPTY -> "take the two as equal with --empty-is-null (empty_is_null)";
        };
    }
}
