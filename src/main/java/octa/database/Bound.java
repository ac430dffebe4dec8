package octa.database;

import java.time.LocalDate;
import java.util.UUID;

/** A test that the server applies to one column, so that it need not send rows which octa would leave out. */
public record Bound(int column, Test test, Operand operand) {
    public enum Test {
        EQUAL("="),
        NOT_EQUAL("<>"),
        LESS("<"),
        AT_MOST("<="),
        GREATER(">"),
        AT_LEAST(">="),
        IS_NULL("IS NULL"),
        IS_NOT_NULL("IS NOT NULL");

        final String sql;

        Test(String sql) {
            this.sql = sql;
        }
    }

    public sealed interface Operand {}

    public record None() implements Operand {}

    public record Whole(long number) implements Operand {}

    /** Its first moment, in UTC for an instant. */
    public record Day(LocalDate date) implements Operand {}

    public record Word(String text) implements Operand {}

    public record Id(UUID uuid) implements Operand {}
}
