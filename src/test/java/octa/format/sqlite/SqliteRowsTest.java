package octa.format.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import octa.format.FormatException;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.RowReaderContract;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.run.Run;
import octa.schema.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteRowsTest extends RowReaderContract {
    @TempDir
    private Path folder;

    @Override
    protected RowReader reader() {
        return new SqliteReader(folder);
    }

    @Override
    protected int rounds() {
        return 30;
    }

    @Override
    protected List<RowSample> samples() throws Exception {
        byte[] file = database(
                "CREATE TABLE \"odd \"\" name\" (id INTEGER, day DATE, done BOOLEAN, anything)",
                "INSERT INTO \"odd \"\" name\" VALUES (9007199254740993, '2026-10-14', 1, 'a' || char(0) || 'b'), (NULL, NULL, 0, 0.5)");
        return List.of(new RowSample(
                "sqlite",
                file,
                List.of(
                        List.of(
                                new Value.Int(9007199254740993L),
                                new Value.Written("2026-10-14", Origin.STRING),
                                new Value.Bool(true),
                                new Value.Text("a\0b")),
                        List.of(Value.NULL, Value.NULL, new Value.Bool(false), new Value.Real(0.5, 64)))));
    }

    @Test
    void aColumnWhoseDeclaredTypeSaysLittleTakesThatOfItsValues() throws Exception {
        byte[] file = database(
                "CREATE TABLE t (a, b, c NUMERIC, d BOOLEAN, e TIMESTAMP)",
                "INSERT INTO t VALUES (1, 'x', 2.5, 7, '2026-10-14 09:00')");
        assertThat(reader().rowSchema(new MemoryFile("a", file), ReadOptions.defaults("db"), new Run())
                        .schema()
                        .columns())
                .map(Column::toString)
                .containsExactly("a: Int64", "b: Utf8", "c: Float64", "d: Int64", "e: Timestamp(Nanosecond, None)");
    }

    @Test
    void textThatDoesNotDecodeIsRefused() throws Exception {
        assertRefused(
                "db",
                database("CREATE TABLE t (a TEXT)", "INSERT INTO t VALUES (CAST(x'61ff' AS TEXT))"),
                FormatException.Code.CORRUPT);
        assertThat(rows("db", database("CREATE TABLE t (a TEXT)", "INSERT INTO t VALUES (char(65533))")))
                .containsExactly(List.of(new Value.Text("\uFFFD")));
    }

    @Test
    void aRemoteDatabaseWhoseLogCannotBeSeenIsRefused() throws Exception {
        assertRefused(
                "db", database("PRAGMA journal_mode = WAL", "CREATE TABLE t (a)"), FormatException.Code.UNSUPPORTED);
    }

    private byte[] database(String... statements) throws Exception {
        Path file = Files.createTempFile(folder, "", ".db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return Files.readAllBytes(file);
    }
}
