package octa.database;

import java.sql.*;
import java.util.ArrayList;
import java.util.List;

/** Short statements on one connection. Every value is a bound parameter. */
public record Jdbc(Connection connection) {
    @FunctionalInterface
    public interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    public void execute(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    public <T> List<T> list(String sql, RowMapper<T> mapper, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                List<T> all = new ArrayList<>();
                while (rows.next()) {
                    all.add(mapper.map(rows));
                }
                return all;
            }
        }
    }

    public boolean hasRow(String sql, String... parameters) throws SQLException {
        return !list(sql + " LIMIT 1", _ -> true, parameters).isEmpty();
    }
}
