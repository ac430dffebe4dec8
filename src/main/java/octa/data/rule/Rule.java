package octa.data.rule;

/** Each thing that the user can state about a comparison. */
public enum Rule {
    KEY("key", Form.NAMES),
    RENAME("rename", Form.PAIRS),
    IGNORE_CASE("ignore_case", Form.ONE),
    COLUMNS("columns", Form.NAMES),
    IGNORE_COLUMNS("ignore_columns", Form.NAMES),
    TOLERANCE("tolerance", Form.PAIRS),
    ABS_TOLERANCE("abs_tolerance", Form.PAIRS),
    TRIM("trim", Form.NAMES),
    FOLD_CASE("fold_case", Form.NAMES),
    WHERE("where", Form.NAMES),
    TYPES("types", Form.PAIRS),
    TIME_ZONE("time_zone", Form.ONE),
    EMPTY_IS_NULL("empty_is_null", Form.ONE),
    DECIMAL_MARK("decimal_mark", Form.ONE),
    DATE_ORDER("date_order", Form.ONE);

    /** How a rules file writes it: as one value, as a list, or as a mapping by column. */
    enum Form {
        ONE,
        NAMES,
        PAIRS
    }

    private final String id;
    private final Form form;

    Rule(String id, Form form) {
        this.id = id;
        this.form = form;
    }

    /** Its key in a rules file. */
    public String id() {
        return id;
    }

    Form form() {
        return form;
    }
}
