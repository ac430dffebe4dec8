package octa.format.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import octa.format.FormatException.Code;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.SchemaReaderContract;
import octa.format.support.Bytes;
import octa.format.support.RandomColumns;
import octa.run.CancelledException;
import octa.run.Run;
import octa.schema.Column;
import octa.schema.DataType;
import octa.schema.DataType.Simple;
import octa.storage.io.RangeFile;
import octa.storage.io.TempFiles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;

class SqliteReaderTest extends SchemaReaderContract {
    private static final String ORDERS = "CREATE TABLE orders (id INTEGER PRIMARY KEY, note TEXT)";
    private static final List<String> COLUMNS = List.of("id: Int64", "note: Utf8");

    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    @Override
    protected SchemaReader reader() {
        // jqwik makes no temporary folders.
        return temporary == null ? new SqliteReader() : new SqliteReader(temporary);
    }

    @Override
    protected List<Sample> samples() throws SQLException {
        return List.of(new Sample("sqlite", database(ORDERS), COLUMNS));
    }

    @AfterEach
    void noCopyIsLeftBehind() {
        assertThat(temporary).isEmptyDirectory();
    }

    @Provide
    Arbitrary<List<Column>> tables() {
        Arbitrary<DataType> types = Arbitraries.of(Simple.INT64, Simple.FLOAT64, Simple.UTF8, Simple.BINARY);
        return RandomColumns.fields(RandomColumns.anyName().map(name -> name.toLowerCase(Locale.ROOT)), types);
    }

    @Provide
    Arbitrary<String> names() {
        return RandomColumns.anyName();
    }

    @Property(seed = "1")
    void readsBackWhatSqliteWrites(@ForAll("names") String table, @ForAll("tables") List<Column> columns)
            throws Exception {
        Map<DataType, String> declared =
                Map.of(Simple.INT64, "INTEGER", Simple.FLOAT64, "REAL", Simple.UTF8, "TEXT", Simple.BINARY, "BLOB");
        List<String> definitions = columns.stream()
                .map(column -> quoted(column.name()) + " " + declared.get(column.type()))
                .toList();
        byte[] database = database("CREATE TABLE " + quoted(table) + " (" + String.join(", ", definitions) + ")");
        assertThat(columns("db", database)).isEqualTo(RandomColumns.spelled(columns));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unsigned big int | Int64
            FLOATING POINT   | Int64
            varchar(20)      | Utf8
            CLOB             | Utf8
            BLOB             | Binary
            ''               | Binary
            DOUBLE PRECISION | Float64
            DECIMAL(10,2)    | Float64
            BOOLEAN          | Float64
            DATETIME         | Float64
            """)
    void aDeclaredTypeCountsByItsAffinity(String declared, String type) throws Exception {
        assertThat(columns("db", database("CREATE TABLE t (c " + declared + ")")))
                .containsExactly("c: " + type);
    }

    @Test
    void theFirstTableIsTheOldestThatTheUserMade() throws Exception {
        byte[] database = database(
                "CREATE VIEW v AS SELECT 1",
                "CREATE TABLE gone (id INTEGER PRIMARY KEY AUTOINCREMENT)",
                "CREATE TABLE sqliteXz (a INT, twice INT AS (2 * a))",
                "CREATE TABLE aardvarks (name TEXT)",
                "DROP TABLE gone");
        assertThat(columns("db", database)).containsExactly("a: Int64", "twice: Int64");
    }

    @Test
    void aVirtualTableShowsItsVisibleColumns() throws Exception {
        assertThat(columns("db", database("CREATE VIRTUAL TABLE notes USING fts5(title, body)")))
                .containsExactly("title: Binary", "body: Binary");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b.db", "what?mode=rwc&x=1.db", "50%25#1.db", "名前.db", ":memory:", "it's;.db"})
    void anAwkwardFileNameIsRead(String name) throws Exception {
        assertThat(local(Files.write(folder.resolve(name), database(ORDERS)))).isEqualTo(COLUMNS);
    }

    @Test
    void aClosedDatabaseInWalModeLeavesItsFolderUntouched() throws Exception {
        Path file = folder.resolve("a.db");
        open(file.toString(), "PRAGMA journal_mode = WAL", ORDERS).close();
        Map<Path, String> before = state();
        assertThat(local(file)).isEqualTo(COLUMNS);
        assertThat(state()).isEqualTo(before);
        assertThat(columns("db", Files.readAllBytes(file))).isEqualTo(COLUMNS);
    }

    @Test
    void aTableThatIsOnlyInTheLogIsFoundWithoutTouchingTheFolder() throws Exception {
        Path file = folder.resolve("a b.db");
        try (Connection _ = open(file.toString(), "PRAGMA journal_mode = WAL", ORDERS)) {
            Map<Path, String> before = state();
            assertThat(local(file)).isEqualTo(COLUMNS);
            assertThat(state()).isEqualTo(before);
            assertThat(assertRefused("db", Files.readAllBytes(file), Code.EMPTY))
                    .hasMessageContaining("-wal");
        }
    }

    @Test
    void aColumnThatIsOnlyInTheLogIsFound() throws Exception {
        Path file = folder.resolve("a.db");
        try (Connection _ =
                open(file.toString(), ORDERS, "PRAGMA journal_mode = WAL", "ALTER TABLE orders ADD paid REAL")) {
            assertThat(local(file)).containsExactly("id: Int64", "note: Utf8", "paid: Float64");
        }
    }

    @Test
    void aCopyIsPrivate() throws IOException {
        try (var _ = PrivateCopy.in(temporary);
                Stream<Path> made = Files.list(temporary)) {
            assertThat(Files.getPosixFilePermissions(made.findFirst().orElseThrow()))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        }
    }

    @Test
    void aCopyHasNoNameWhileItIsFetchedAndRead() throws Exception {
        byte[] bytes = database("CREATE TABLE a (b)", "INSERT INTO a VALUES (zeroblob(300000))", ORDERS);
        var stored = new MemoryFile("a.db", bytes);
        var watched = new RangeFile() {
            @Override
            public String name() {
                return stored.name();
            }

            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public byte[] read(long offset, int length) throws IOException {
                return stored.read(offset, length);
            }

            @Override
            public InputStream stream(long offset) {
                return new ByteArrayInputStream(bytes) {
                    @Override
                    public synchronized int read(byte[] into, int from, int length) {
                        if (pos > 100) {
                            assertThat(temporary).isEmptyDirectory();
                        }
                        return super.read(into, from, length);
                    }
                };
            }

            @Override
            public Optional<Path> localPath() {
                return Optional.empty();
            }
        };
        try (var copy = PrivateCopy.in(temporary)) {
            assertThat(copy.read(watched, Database::tables, new Run())).containsExactly("a", "orders");
        }
    }

    @Test
    void aLibraryThatCannotBeUnpackedIsBlamedOnTheRightCause() {
        var cause = new UnsatisfiedLinkError();
        assertThat(TempFiles.noNativeLibrary(temporary, cause)).hasMessageContaining("allows running programs");
        assertThat(TempFiles.noNativeLibrary(temporary.resolve("gone"), cause)).hasMessageContaining("no such file");
    }

    @Test
    void aCancelledCopyStops() throws Exception {
        var run = new Run();
        run.cancel();
        var file = new MemoryFile("big.db", database(ORDERS), 1L << 40, new byte[0]);
        assertThatThrownBy(() -> reader().read(file, ReadOptions.defaults("db"), run))
                .isInstanceOf(CancelledException.class);
        assertThat(file.openStreams()).isZero();
    }

    @Test
    void damagedEmptyAndForeignFilesAreToldApart() throws Exception {
        byte[] whole = database(ORDERS);
        assertRefused("db", Arrays.copyOf(whole, 50), Code.TRUNCATED);
        assertRefused("db", Arrays.copyOf(whole, whole.length - 1), Code.TRUNCATED);
        assertRefused("db", database("CREATE VIEW v AS SELECT 1"), Code.EMPTY);
        assertRefused("db", Bytes.ascii("id,note\n"), Code.WRONG_FORMAT);
        assertThat(assertRefused("db", new byte[4096], Code.WRONG_FORMAT)).hasMessageContaining("encrypted");
        Arrays.fill(whole, 100, 200, (byte) 0xFF);
        assertThat(assertRefused("db", whole, Code.CORRUPT))
                .hasMessage("corrupt: SQLite says 'database disk image is malformed'");
    }

    @Test
    void aLargeFileOfAnotherKindIsNotDownloaded() {
        var file = new MemoryFile("big.db", new byte[0], 1L << 40, new byte[0]);
        assertRefused("db", file, Code.WRONG_FORMAT);
        assertThat(file.requests()).isEqualTo(1);
    }

    private List<String> local(Path path) throws IOException {
        var file = new MemoryFile("local.db", Files.readAllBytes(path)).storedAt(path);
        return RandomColumns.spelled(read("db", file).schema().columns());
    }

    private Map<Path, String> state() throws IOException {
        var state =
                new HashMap<>(Map.of(folder, Files.getLastModifiedTime(folder).toString()));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                state.put(file, Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return state;
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static byte[] database(String... statements) throws SQLException {
        try (Connection connection = open(":memory:", statements)) {
            return ((SQLiteConnection) connection).serialize("main");
        }
    }

    private static Connection open(String file, String... statements) throws SQLException {
        var config = new SQLiteConfig();
        config.setPageSize(512);
        Connection connection = config.createConnection("jdbc:sqlite:" + file);
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return connection;
    }
}
