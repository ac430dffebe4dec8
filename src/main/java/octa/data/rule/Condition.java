package octa.data.rule;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import octa.error.OctaException;

/**
 * What a row must meet to be compared.
 *
 * @param quoted whether the value was in quotes, so that it is compared with text as text
 */
public record Condition(String column, Operator operator, String value, boolean quoted) {
    public enum Operator {
        EQUAL("="),
        NOT_EQUAL("!="),
        LESS("<"),
        AT_MOST("<="),
        GREATER(">"),
        AT_LEAST(">="),
        IS_NULL("is null"),
        IS_NOT_NULL("is not null");

        private final String text;

        Operator(String text) {
            this.text = text;
        }

        /** {@code order} is the sign of the cell less the value. */
        public boolean holds(int order) {
            return switch (this) {
                case EQUAL -> order == 0;
                case NOT_EQUAL -> order != 0;
                case LESS -> order < 0;
                case AT_MOST -> order <= 0;
                case GREATER -> order > 0;
                case AT_LEAST -> order >= 0;
                case IS_NULL -> false;
                case IS_NOT_NULL -> true;
            };
        }

        public boolean takesValue() {
            return this != IS_NULL && this != IS_NOT_NULL;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private static final Pattern FORM = Pattern.compile(
            "(?is)(?:\"([^\"]+)\"|([^=!<>]+?))(?:\\s+(is\\s+null|is\\s+not\\s+null)|\\s*(!=|<>|<=|>=|==?|<|>)\\s*(.+))");

    /** Taken for a value, the rest of an SQL clause would quietly keep other rows than were meant. */
    private static final Pattern CLAUSE = Pattern.compile("(?is)null|[=<>].*|.*\\s(and|or)\\s.*");

    /** From {@code COLUMN OP VALUE}. */
    static Condition of(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new OctaException(
                    "where '" + text
                            + "': expected COLUMN OP VALUE with =, !=, <, <=, > or >=, or COLUMN is null, or COLUMN is not null");
        }
        String column = Objects.requireNonNullElse(parts.group(1), parts.group(2));
        if (parts.group(3) != null) {
            boolean not = parts.group(3).toLowerCase(Locale.ROOT).contains("not");
            return new Condition(column, not ? Operator.IS_NOT_NULL : Operator.IS_NULL, "", false);
        }
        String sign = parts.group(4).replace("<>", "!=").replace("==", "=");
        Operator operator = Stream.of(Operator.values())
                .filter(any -> any.text.equals(sign))
                .findFirst()
                .orElseThrow();
        String value = parts.group(5);
        for (String quote : List.of("'", "\"")) {
            if (value.length() > 1 && value.startsWith(quote) && value.endsWith(quote)) {
                String inside = value.substring(1, value.length() - 1);
                if (!inside.replace(quote + quote, "").contains(quote)) {
                    return new Condition(column, operator, inside.replace(quote + quote, quote), true);
                }
            }
        }
        if (CLAUSE.matcher(value).matches()) {
            throw new OctaException("where '" + text + "': expected one value; repeat --where (where) to join "
                    + "conditions, write 'is null' for a null, and put text such as this in quotes");
        }
        return new Condition(column, operator, value, false);
    }

    @Override
    public String toString() {
        String shown = quoted ? "'" + value.replace("'", "''") + "'" : value;
        return column + " " + operator + (operator.takesValue() ? " " + shown : "");
    }
}
