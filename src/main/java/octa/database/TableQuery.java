package octa.database;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What is asked of a table.
 *
 * @param columns the places of those that are read; the others come as nulls
 */
public record TableQuery(Set<Integer> columns, List<Bound> bounds) {
    String sql(SqlDialect dialect, Relation relation, List<DatabaseColumn> all) {
        String selected =
                places().stream().map(place -> all.get(place).select()).collect(Collectors.joining(", "));
        String tests = bounds.stream()
                .map(bound -> dialect.quote(all.get(bound.column()).name()) + " " + bound.test().sql
                        + placeholder(bound.operand()))
                .collect(Collectors.joining(" AND "));
        return "SELECT " + (selected.isEmpty() ? "NULL" : selected) + " FROM " + dialect.quote(relation)
                + (tests.isEmpty() ? "" : " WHERE " + tests);
    }

    /** In the order in which they are selected. */
    List<Integer> places() {
        return columns.stream().sorted().toList();
    }

    private static String placeholder(Bound.Operand operand) {
        return switch (operand) {
            case Bound.None _ -> "";
            case Bound.Whole _, Bound.Word _ -> " ?";
            case Bound.Day _ -> " CAST(? AS date)";
            case Bound.Id _ -> " CAST(? AS uuid)";
        };
    }

    /** A date is bound as text, since a driver would move it by the JVM's zone or calendar. */
    void bind(PreparedStatement statement) throws SQLException {
        int next = 1;
        for (Bound bound : bounds) {
            switch (bound.operand()) {
                case Bound.None _ -> {}
                case Bound.Whole whole -> statement.setLong(next++, whole.number());
                case Bound.Day day -> statement.setString(next++, day.date().toString());
                case Bound.Word word -> statement.setString(next++, word.text());
                case Bound.Id id -> statement.setString(next++, id.uuid().toString());
            }
        }
    }
}
