package octa.report.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import octa.drift.Landing;
import octa.drift.model.DriftResult;
import octa.drift.model.ScannedFile;
import octa.format.Formats;
import octa.format.Notation;
import octa.format.Notation.DateFormat;
import octa.format.RowReader;
import octa.format.TextSettings;
import octa.report.Output;
import octa.run.Run;
import octa.schema.DataType;
import octa.testing.Tools;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the queries in the DuckDB CLI, which may not download extensions. */
class DuckDbQueryTest {
    private static final Path RESOURCES = Path.of("src/test/resources/octa").toAbsolutePath();

    @TempDir
    private Path folder;

    private Landing landing;

    @BeforeEach
    void folder() {
        landing = new Landing(folder.resolve("in"));
    }

    /** Every case of the suites for drift and for text. */
    static Stream<Named<Map.Entry<Path, JsonNode>>> cases() throws IOException {
        List<Named<Map.Entry<Path, JsonNode>>> cases = new ArrayList<>();
        try (Stream<Path> files = Files.walk(RESOURCES)) {
            for (Path index :
                    files.filter(file -> file.endsWith("cases.json")).sorted().toList()) {
                new ObjectMapper().readTree(index.toFile()).forEachEntry((name, one) -> {
                    if (one.has("options")) {
                        cases.add(Named.of(name, Map.entry(index.resolveSibling(name), one.get("options"))));
                    }
                });
            }
        }
        return cases.stream();
    }

    /** Files that need an extension are only parsed, and the query then runs without them. */
    @ParameterizedTest
    @MethodSource("cases")
    void aCaseLoadsEveryRowThatOctaReads(Map.Entry<Path, JsonNode> one) throws IOException {
        List<String> options =
                one.getValue().valueStream().map(JsonNode::asText).toList();
        Landing scan = new Landing(one.getKey()).recursive();
        scan = options.contains("--ignore-case") ? scan.ignoreCase() : scan;
        scan = options.contains("--read-as") ? scan.readAs(options.get(options.indexOf("--read-as") + 1)) : scan;
        TextSettings text = TextSettings.of(null, !options.contains("--no-header"), List.of());
        DriftResult result = scan.text(text).result();
        List<String> needExtension = result.whole().files().stream()
                .filter(file -> FileRead.of(file).extension() != null)
                .map(ScannedFile::name)
                .toList();
        if (!needExtension.isEmpty()) {
            assertThat(run("SELECT json_serialize_sql(" + Sql.text(sql(result)).replace("' || chr(10) || '", "\n")
                            + ") ->> 'error'"))
                    .containsExactly("false");
            if (needExtension.size() == result.whole().fileCount()) {
                return;
            }
            result = scan.filter(List.of(), needExtension).result();
        }
        assertThat(run("CREATE TABLE t AS " + sql(result) + "; SELECT count(*) FROM t"))
                .containsExactly(Long.toString(rowCount(result, text)));
    }

    @Test
    void eachDialectGivesTheSameValues() throws IOException {
        landing.file("a.csv", "id,name,amount,day\n1,\"a, \"\"b\"\"\",1200.5,2026-10-14\n")
                .file("c.tsv", "Sales\n\nid\tname\tamount\tday\n3\tx #1\t1,200.5\t10/14/2026\n\n")
                .file("d.csv", "# note\nid,name,amount,day\n4,x #1,NA,14-Oct-26\n# gone,y,1,\n")
                .text(TextSettings.of(null, true, List.of("NA")));
        Files.writeString(
                folder.resolve("in/b.csv"),
                "id;name;amount;day\r\n2;Müller;1.200,5;14.10.2026\r\n",
                Charset.forName("windows-1252"));
        assertThat(rows())
                .containsExactly(
                        "1|a, \"b\"|1200.5|2026-10-14",
                        "2|Müller|1200.5|2026-10-14",
                        "3|x #1|1200.5|2026-10-14",
                        "4|x #1|NULL|2026-10-14");
    }

    @Test
    void aHeaderOfSeveralLinesCostsNoRow() throws IOException {
        landing.file("a.csv", "id,\"unit\nprice\"\n1,2\n")
                .file("b.csv", "\"Sales\nreport\"\n\nid,\"unit\nprice\"\n3,4\n");
        assertThat(rows()).containsExactly("1|2", "3|4");
    }

    @Test
    void aFooterIsLeftOutAndARowOfEmptyCellsIsNot() throws IOException {
        landing.file("a.csv", "id,name,n\n1,a,2\n,,\n  \n3,b,4\n5,c,6\n\nTotal,,12\n");
        assertThat(rows()).containsExactly("1|a|2", "3|b|4", "5|c|6", "NULL|NULL|NULL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{"id":1,"v":"a"},{"id":2,"v":null}]
            {"id":{"0":1,"1":2},"v":{"0":"a","1":null}}
            {"columns":["id","v"],"index":[0,1],"data":[[1,"a"],[2,null]]}
            {"t01":{"id":1,"v":"a"},"t02":{"v":null,"id":2}}
            """)
    void eachJsonLayoutGivesTheSameRows(String json) throws IOException {
        landing.file("a.json", json);
        assertThat(rows()).containsExactly("1|a", "2|NULL");
    }

    @Test
    void aDateInASheetIsANumberOfDaysOrText() throws IOException {
        String date = TextCasts.ofSheet("c1", Notation.PLAIN, DateFormat.DAY_FIRST, DataType.Simple.DATE32);
        assertThat(run("SELECT " + date + " FROM (VALUES ('46309'), ('14/10/2026')) t(c1)"))
                .containsExactly("2026-10-14", "2026-10-14");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-10-14T09:30:00.25 | 2026-10-14 09:30:00.25
            2026-10-14 9:30:00 PM | 2026-10-14 21:30:00
            10/14/2026 12:05 AM | 2026-10-14 00:05:00
            14/10/26 12:05 PM | 2026-10-14 12:05:00
            2026-10-14T09:30Z | 2026-10-14 09:30:00+00
            2026-10-14 09:30:00+02:00 | 2026-10-14 07:30:00+00
            14.10.2026 09:30 -0100 | 2026-10-14 10:30:00+00
            October 14, 2026 | 2026-10-14
            2026/10/14 | 2026-10-14
            9:30:00 PM | 21:30:00
            1 200 | 1200
            TRUE | true
            00501 | 00501
            """)
    void aCellKeepsItsMeaning(String cell, String value) throws IOException {
        landing.file("a.tsv", "id\tv\n1\t" + cell + "\n2\t\n");
        assertThat(rows()).containsExactly("1|" + value, "2|NULL");
    }

    @Test
    void aFileThatDoesNotShowItsOrderOfDayAndMonthTakesThatOfTheOthers() throws IOException {
        landing.file("a.csv", "id,d\n1,03/04/2026\n").file("b.csv", "id,d\n2,03/25/2026\n");
        assertThat(rows()).containsExactly("1|2026-03-04", "2|2026-03-25");
    }

    @Test
    void renamesAreUnitedAndAColumnWithNoCommonTypeBecomesText() throws IOException {
        landing.file("a.csv", "Country/Region,n\nFrance,1.50\n").file("b.csv", "n,country_region,x\npending,Peru,1\n");
        assertThat(rows()).containsExactly("France|1.50|NULL", "Peru|pending|1");
    }

    @Test
    void nestedFieldsAreRenamedAndCastInParquetAndJson() throws IOException {
        landing.file(
                "c.jsonl",
                "{\"s\":{\"items\":[{\"n\":\"x\"},null],\"a_b\":3}}\n{\"s\":null}\n{\"s\":{\"items\":null}}\n");
        run("COPY (SELECT {a_b: 1::BIGINT, items: [{n: 1}]} AS s) TO 'in/a.parquet';"
                + "COPY (SELECT {items: [{n: 2, m: true}], \"a b\": 2} AS s) TO 'in/b.parquet'");
        assertThat(rows())
                .containsExactlyInAnyOrder(
                        "{'a_b': 1, 'items': [{'n': 1, 'm': NULL}]}",
                        "{'a_b': 2, 'items': [{'n': 2, 'm': true}]}",
                        "{'a_b': 3, 'items': [{'n': x, 'm': NULL}, NULL]}",
                        "{'a_b': NULL, 'items': NULL}",
                        "NULL");
    }

    @Test
    void partitionFoldersBecomeColumns() throws IOException {
        landing.file("year=2025/city=S%C3%A3o/a.csv", "id\n1\n")
                .file("year=2026/city=__HIVE_DEFAULT_PARTITION__/a.csv", "id\n2\n")
                .file("year=2026/a.jsonl", "{\"id\":3}")
                .file("year=2027/a.jsonl", "{\"id\":4}")
                .recursive();
        assertThat(rows()).containsExactly("1|2025|São", "2|2026|NULL", "3|2026|NULL", "4|2027|NULL");
    }

    @Test
    void namesAndPathsStayText() throws IOException {
        landing.file("it's [a]*.jsonl", "{\"x\\\"; DROP --\":1,\"\":2,\"a\":3,\"A\":4,\"p/~q\":5}")
                .file("it's a.jsonl", "{\"a\":6}");
        assertThat(rows()).containsExactly("1|2|3|4|5", "NULL|NULL|6|NULL|NULL");
        assertThat(run("SELECT column_name FROM (DESCRIBE " + sql(landing.result()) + ")"))
                .containsExactly("x\"; DROP --", "column_2", "a", "A_2", "p/~q");
    }

    @ParameterizedTest
    @MethodSource("tables")
    void aDeltaOrIcebergTableGivesItsRows(Path table) throws IOException {
        String query = sql(new Landing(table.resolve("table")).result());
        String expected = "FROM " + Sql.path(table.resolve("rows.parquet").toString());
        assertThat(run("SELECT * FROM (" + query + ") ORDER BY ALL"))
                .isNotEmpty()
                .isEqualTo(run(expected + " ORDER BY ALL"));
    }

    static Stream<Path> tables() throws IOException {
        try (Stream<Path> files = Files.walk(RESOURCES)) {
            return files.filter(file -> file.endsWith("rows.parquet")).map(Path::getParent).toList().stream();
        }
    }

    @Test
    void aFileThatDuckDbCannotReadIsRefusedAndNotLeftOut() throws IOException {
        landing.file("a.csv", "id,n\n1,2\n");
        Files.writeString(folder.resolve("in/b.csv"), "\uFEFFid,n\n1,2\n", StandardCharsets.UTF_16BE);
        assertThatThrownBy(() -> sql(landing.result()))
                .hasMessageContaining("b.csv: DuckDB reads no files in UTF-16BE");
    }

    private static long rowCount(DriftResult result, TextSettings text) throws IOException {
        long[] rows = {0};
        for (ScannedFile file : result.whole().files()) {
            String extension = new Formats(
                            List.of(file.reader()), file.reader().extensions().getFirst())
                    .choose(file.source().open())
                    .extension();
            ((RowReader) file.reader())
                    .readRows(
                            file.source().open(),
                            file.read(),
                            text.forExtension(extension),
                            (_, _) -> rows[0]++,
                            new Run());
        }
        return rows[0];
    }

    private List<String> rows() throws IOException {
        return run(sql(landing.result())).stream().sorted().toList();
    }

    private static String sql(DriftResult result) {
        var bytes = new ByteArrayOutputStream();
        var out = new Output(bytes, false);
        DuckDbQuery.write(result, out);
        out.flush();
        assertThat(bytes.toString(UTF_8).strip()).startsWith("SELECT").doesNotEndWith(";");
        return bytes.toString(UTF_8);
    }

    private List<String> run(String sql) throws IOException {
        Path script = Files.writeString(
                folder.resolve("query.sql"),
                "SET autoinstall_known_extensions = false; SET TimeZone = 'UTC';\n" + sql + ";");
        Process process = new ProcessBuilder(
                        Tools.required("duckdb", Tools.INSTALL).toString(),
                        "-bail",
                        "-list",
                        "-noheader",
                        "-f",
                        script.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("%s%n%s", output, sql)
                .isZero();
        return output.lines().toList();
    }
}
