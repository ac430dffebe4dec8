package octa.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import octa.Octa;
import octa.PublicData;
import octa.Trees;
import octa.format.excel.OtherBooks;
import octa.format.orc.WrittenOrc;
import octa.format.text.Texts;
import octa.testing.Commands;
import octa.testing.Tools;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each reader and codec through the packaged application. Their libraries find parts of themselves by name, so a
 * trimmed runtime or a native image can lack what a unit test has.
 */
class EveryFormatIT {
    /** The table of {@link OtherBooks}. */
    private static final String CSV = "id,name,day,paid\n" + "1,\"a  b \",2026-10-14,true\n".repeat(2);

    @TempDir
    private Path home;

    @Test
    void textIsReadInEveryCompression() throws IOException {
        write("gzip.csv.gz", Texts.gzip(CSV));
        write("zstd.csv.zst", Texts.zstd(CSV));
        write("bzip2.csv.bz2", Texts.bzip2(CSV));
        write("xz.csv.xz", Texts.xz(CSV));
        write("zip.csv.zip", Texts.zip("zip.csv", CSV));
        String record = "{\"id\": 1, \"name\": \"a  b \", \"day\": \"2026-10-14\", \"paid\": true}\n";
        write("json.jsonl", Texts.utf8(record.repeat(2)));
        assertEachHoldsTheTable();
    }

    @Test
    void everyKindOfWorkbookIsRead() throws IOException {
        for (String extension : List.of("xlsx", "xls", "ods")) {
            write(extension + "." + extension, OtherBooks.of(extension));
        }
        assertEachHoldsTheTable("--sheet", "Data");
    }

    @Test
    void parquetIsReadInEveryCodecAndEncoding() throws IOException {
        String duckdb = Tools.required("duckdb", Tools.INSTALL).toString();
        var script = new StringBuilder(
                "CREATE TABLE t AS SELECT 1 AS id, 'a  b ' AS name, DATE '2026-10-14' AS day, true AS paid FROM range(2);");
        for (String codec : List.of("uncompressed", "snappy", "gzip", "zstd", "lz4_raw", "brotli")) {
            script.append("COPY t TO '%1$s.parquet' (COMPRESSION %1$s);".formatted(codec));
        }
        script.append("COPY t TO 'delta.parquet' (PARQUET_VERSION v2, DICTIONARY_SIZE_LIMIT 0);");
        Commands.run(Files.createDirectory(home.resolve("stored")), Map.of(), duckdb, "-c", script.toString());
        assertEachHoldsTheTable();
    }

    @Test
    void avroIsReadInEveryCodec() throws IOException {
        Schema schema = SchemaBuilder.record("row")
                .fields()
                .requiredLong("id")
                .requiredString("name")
                .name("day")
                .type(LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT)))
                .noDefault()
                .requiredBoolean("paid")
                .endRecord();
        var row = new GenericRecordBuilder(schema)
                .set("id", 1L)
                .set("name", "a  b ")
                .set("day", (int) LocalDate.of(2026, 10, 14).toEpochDay())
                .set("paid", true)
                .build();
        for (String codec : List.of("null", "deflate", "snappy", "bzip2", "xz", "zstandard")) {
            var bytes = new ByteArrayOutputStream();
            try (var writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
                writer.setCodec(CodecFactory.fromString(codec)).create(schema, bytes);
                writer.append(row);
                writer.append(row);
            }
            write(codec + ".avro", bytes.toByteArray());
        }
        assertEachHoldsTheTable();
    }

    @Test
    void orcIsReadInEveryCodec() throws IOException {
        List<Value> row = List.of(
                new Value.Int(1),
                new Value.Text("a  b "),
                new Value.Date(LocalDate.of(2026, 10, 14).toEpochDay()),
                new Value.Bool(true));
        for (String codec : List.of("NONE", "ZLIB", "SNAPPY", "LZO", "ZSTD")) {
            write(
                    codec + ".orc",
                    new WrittenOrc("struct<id:int,name:string,day:date,paid:boolean>")
                            .with(options -> options.compress(CompressionKind.valueOf(codec)))
                            .of(List.of(row, row)));
        }
        assertEachHoldsTheTable();
    }

    @Test
    void sqliteIsRead() throws IOException, SQLException {
        Path file = write("sqlite.db", new byte[0]);
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                var statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (id INTEGER, name TEXT, day DATE, paid BOOLEAN)");
            statement.execute("INSERT INTO t VALUES (1, 'a  b ', '2026-10-14', 1), (1, 'a  b ', '2026-10-14', 1)");
        }
        assertEachHoldsTheTable();
    }

    @Test
    void thePublicFilesGiveTheirColumns() throws IOException {
        Path answers = PublicData.resolve("expected.json").toAbsolutePath();
        Map<String, JsonNode> expected = new TreeMap<>();
        for (var file : new ObjectMapper().readTree(answers.toFile()).properties()) {
            String name = Path.of(file.getKey()).getFileName().toString();
            Path folder = Files.createDirectories(home.resolve("public").resolve(name));
            Files.createSymbolicLink(folder.resolve(name), answers.resolveSibling(file.getKey()));
            expected.put(name, file.getValue());
        }
        JsonNode tables = Octa.in(home)
                .run("--schema-drift", "public", "--per", "folder", "-f", "json")
                .json()
                .get("tables");
        assertThat(tables).hasSameSizeAs(expected.keySet()).allSatisfy(table -> {
            String name = table.get("path").asText();
            assertThat(columns(table.at("/variants/0/columns"))).as(name).isEqualTo(columns(expected.get(name)));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.0.0-compression-generated_uncompressible_lz4", "2.0.0-compression-generated_zstd"})
    void compressedArrowIsRead(String name) throws IOException {
        Path file = PublicData.resolve("arrow-testing/" + name + ".arrow");
        Files.copy(file, home.resolve("once.arrow"));
        write("a.arrow", Files.readAllBytes(file));
        write("b.arrow", Files.readAllBytes(file));
        Octa.Result result = Octa.in(home).run("--compare-data", "once.arrow", "stored", "-f", "json");
        assertThat(result.exit()).as("%s", result).isOne();
        assertThat(result.json().at("/only_in/1")).isEqualTo(result.json().at("/row_counts/0"));
    }

    private Path write(String name, byte[] content) throws IOException {
        return Trees.write(home.resolve("stored").resolve(name), content);
    }

    /** Compares each stored file with the table, and then with a table that has another name in it. */
    private void assertEachHoldsTheTable(String... options) throws IOException {
        List<String> names;
        try (Stream<Path> files = Files.list(home.resolve("stored"))) {
            names = files.map(file -> file.getFileName().toString().split("\\.", -1)[0])
                    .toList();
        }
        for (String text : List.of(CSV, CSV.replace("a  b", "a b"))) {
            for (String name : names) {
                Trees.write(home.resolve("plain").resolve(name + ".csv"), Texts.utf8(text));
            }
            List<String> args =
                    new ArrayList<>(List.of("--compare-data", "stored", "plain", "--per", "file", "-f", "json"));
            args.addAll(List.of(options));
            Octa.Result result = Octa.in(home).run(args.toArray(String[]::new));
            assertThat(result.exit()).as("%s", result).isEqualTo(text.equals(CSV) ? 0 : 1);
            assertThat(result.json().get("tables"))
                    .hasSameSizeAs(names)
                    .allMatch(table -> table.get("same_data").asBoolean() == text.equals(CSV));
        }
    }

    private static List<String> columns(JsonNode columns) {
        return columns.valueStream()
                .map(column ->
                        column.get("name").asText() + ": " + column.get("type").asText())
                .toList();
    }
}
