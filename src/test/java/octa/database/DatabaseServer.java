package octa.database;

import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A real database server that is running for the tests. Its login {@code reader} may read everything and write nothing,
 * and {@code limited} may read only what a test grants it.
 */
public record DatabaseServer(String scheme, InetSocketAddress address, boolean hasTls) {
    public static final String PASSWORD = "s3cret:of\\the test-server";

    private static final AtomicInteger DATABASES = new AtomicInteger();

    public boolean isPostgres() {
        return scheme.equals("postgresql");
    }

    public String host() {
        return address.getAddress().getHostAddress();
    }

    public String passwordVariable() {
        return isPostgres() ? "PGPASSWORD" : "MYSQL_PWD";
    }

    public String location(String path) {
        return location("reader", address, path);
    }

    public String location(String user, InetSocketAddress via, String path) {
        return scheme + "://" + user + "@" + via.getAddress().getHostAddress() + ":" + via.getPort() + "/" + path;
    }

    /** Makes an empty database, and returns its name. */
    public String newDatabase() {
        String name = "db" + DATABASES.incrementAndGet();
        execute(
                isPostgres() ? "postgres" : "",
                "CREATE DATABASE " + name + (isPostgres() ? "" : " CHARACTER SET utf8mb4"));
        return name;
    }

    /** As the administrator, in UTC. MySQL takes any date, and names in double quotes. */
    public Connection connect(String database) throws SQLException {
        String url =
                isPostgres() ? "jdbc:postgresql://%s:%d/%s" : "jdbc:mariadb://%s:%d/%s?allowPublicKeyRetrieval=true";
        Connection connection = DriverManager.getConnection(
                url.formatted(host(), address.getPort(), database),
                isPostgres() ? "postgres" : "root",
                isPostgres() ? PASSWORD : "");
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    isPostgres()
                            ? "SET TimeZone = 'UTC'; SET IntervalStyle = 'postgres'"
                            : "SET time_zone = '+00:00', sql_mode = 'ANSI_QUOTES,ALLOW_INVALID_DATES,NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES'");
        }
        return connection;
    }

    public void execute(String database, String... statements) {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
