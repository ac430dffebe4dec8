package octa.report.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import octa.compare.Comparing;
import octa.compare.model.CompareRequest;
import octa.hash.Oracle;
import octa.report.Budget;
import octa.report.Cell;
import octa.report.Destination;
import octa.report.Output;
import octa.report.OutputFormat;
import octa.report.Style;
import octa.run.Warning;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompareReportTest {
    private static final String TIME = "2026-10-14 09:12:00";

    @TempDir
    Path root;

    private Path a;
    private Path b;
    private boolean sameTimes;

    @BeforeEach
    void twoFolders() throws IOException {
        a = folder(root.resolve("a"), "keep=1");
        b = folder(root.resolve("b"), "keep=1");
    }

    private String print(OutputFormat format, boolean terminal, Comparing comparing) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.setLastModifiedTime(
                        file,
                        FileTime.from(Instant.parse("2026-10-14T09:12:00.9Z")
                                .plusMillis(file.startsWith(a) || sameTimes ? 0 : 1)));
            }
        }
        var bytes = new ByteArrayOutputStream();
        var out = new Output(bytes, terminal);
        CompareReport report = CompareReport.of(new Destination(format, out, new Style(80, false), ObjectMapper::new));
        report.finish(
                comparing.showing(CompareReport.selection(format, List.of(), 0)).into(report), List.of());
        out.flush();
        return bytes.toString(UTF_8).replace(root.toString(), "/data").replaceAll("  Checked by octa .*\\n", "");
    }

    private String print(OutputFormat format) throws IOException {
        return print(format, false, Comparing.of(a, b));
    }

    @Test
    void tsvEscapesWhatWouldBreakARow() throws IOException {
        folder(a, "x\t\r\n\\=12");
        String hash = Oracle.blake3("1");
        assertThat(print(OutputFormat.TSV).lines())
                .containsExactly(
                        "path\tstatus\tin\tmissing from\tsize: a\tmodified: a\thash: a\tsize: b\tmodified: b\thash: b",
                        String.join("\t", "keep", "same", "a, b", "", "1", TIME, hash, "1", TIME, hash),
                        String.join("\t", "x\\t\\r\\n\\\\", "missing", "a", "b", "2", TIME, "", "", "", ""));
    }

    @Test
    void csvKeepsFormulasAsText() throws IOException {
        folder(a, "=1+1=", "+x=", "-x=", "@x=", "\tx=", "\rx=", "q\"u,o=");
        assertThat(print(OutputFormat.CSV))
                .contains(
                        "\r\n'=1+1,",
                        "\r\n'+x,",
                        "\r\n'-x,",
                        "\r\n'@x,",
                        "\r\n'\tx,",
                        "\r\n\"'\rx\",",
                        "\r\n\"q\"\"u,o\",",
                        ",\"a, b\",");
    }

    @Test
    void jsonLinesAreKeyedByColumn() throws IOException {
        folder(b, "new \"😀\"\n=12");
        assertThat(print(OutputFormat.JSONL).lines().toList().getLast()).isEqualTo("""
                        {"path":"new \\"😀\\"\\n","status":"missing","in":"b","missing from":"a","size: a":null,"modified: a":null,\
                        "hash: a":null,"size: b":2,"modified: b":"2026-10-14 09:12:00","hash: b":null}""");
    }

    @Test
    void jsonHasTheFieldsOfTheContractInOrder() throws IOException {
        Path odd = folder(root.resolve(",\"rows\":["), "keep=2");
        JsonNode payload = new ObjectMapper().readTree(print(OutputFormat.JSON, false, Comparing.of(a, odd)));
        assertThat(payload.fieldNames())
                .toIterable()
                .containsExactly(
                        "schema",
                        "rows",
                        "row_count",
                        "truncated",
                        "total_rows_available",
                        "cell_truncated",
                        "any_difference",
                        "truncated_folders",
                        "identical",
                        "complete",
                        "summary",
                        "by_folder",
                        "folders",
                        "errors",
                        "error_count",
                        "warnings",
                        "scope");
        assertThat(payload.get("summary"))
                .hasToString("{\"same\":0,\"different\":1,\"missing\":0,\"error\":0,\"extra\":0,\"bytes_read\":2}");
        assertThat(payload.at("/rows/0/9").asText()).isEqualTo(Oracle.blake3("2"));
    }

    @Test
    void aFolderWhoseStateIsUnknownIsNeitherInNorMissingFrom() throws IOException {
        folder(a, "volume/x=1");
        Files.createSymbolicLink(b.resolve("volume"), Path.of("nothing"));
        assertThat(print(OutputFormat.TSV)).contains("volume/x\terror\ta\t\t1\t");
    }

    @Test
    void pathsAreTheFirstFoldersOwnSpellings() throws IOException {
        folder(a, "cafe\u0301=1", "t\tab=1");
        folder(b, "caf\u00e9=2", "only-b=1");
        assertThat(print(OutputFormat.PATHS)).isEqualTo("cafe\u0301\nt\tab\n");
        folder(a, "line\nbreak=1");
        assertThatThrownBy(() -> print(OutputFormat.PATHS)).hasMessageContaining("paths0");
        assertThat(print(OutputFormat.PATHS0)).isEqualTo("cafe\u0301\0line\nbreak\0t\tab\0");
    }

    @ParameterizedTest
    @EnumSource(
            names = {"DUCKDB", "PARQUET"},
            mode = EnumSource.Mode.EXCLUDE)
    void noNameCanControlATerminal(OutputFormat format) throws IOException {
        Path hostile = folder(root.resolve("\033]0;x"), "\033[2J\u009b\u202e=1");
        assertThat(print(format, true, Comparing.of(hostile, b)))
                .contains("[2J")
                .doesNotContain("\033", "\u009b", "\u202e");
    }

    @Test
    void theTableSaysWhatDiffersInWords() throws IOException {
        String kib = "x".repeat(2000);
        folder(a, "odd=1", "all=1", "size=" + kib, "two=1", "日本語=1", "a/very/long/path/that/takes/more/than/half=1");
        folder(b, "odd=2", "all=2", "size=" + kib, "two=1");
        Path c = folder(root.resolve("c"), "keep=1", "odd=1", "all=3", "size=" + kib + "x");
        assertThat(print(OutputFormat.TABLE, true, Comparing.of(a, b, c))).isEqualTo("""
                ✗ The folders differ: 3 different, 3 missing, 1 same

                  a  7 files           /data/a
                  b  5 files, lacks 2  /data/b
                  c  4 files, lacks 3  /data/c

                  missing    a/very/long/path/that/takes/more/than/half
                                     only in a (1 B)
                  different  all     no two copies agree: same size (1 B), different bytes
                  different  odd     b is the odd one out: same size (1 B), different bytes
                  different  size    c is the odd one out: 2,000 B in a and b, 2,001 B in c
                  missing    two     not in c (1 B)
                  missing    日本語  only in a (1 B)
                """);
    }

    @Test
    void theTableNeverShowsAnIncompleteCheckAsAMatch() throws IOException {
        assertThat(print(OutputFormat.TABLE)).startsWith("✓ The folders match: 1 same\n");
        Files.createSymbolicLink(b.resolve("volume"), Path.of("nothing"));
        assertThat(print(OutputFormat.TABLE))
                .startsWith("? The check is incomplete")
                .contains("error      volume  b: a link to nothing");
    }

    @Test
    void theTableFoldsAFolderThatIsWhollyMissing() throws IOException {
        folder(a, "gone/1=x", "gone/deep/2=xx", "part/1=x", "part/2=x", "part/3=x");
        folder(b, "part/1=x", "new=x");
        assertThat(print(OutputFormat.TABLE))
                .startsWith("✗ The folders differ: 4 only in a, 1 only in b, 2 same\n")
                .contains("missing    gone/   only in a (2 files, 3 B)", "part/2", "part/3")
                .doesNotContain("gone/1");
    }

    @ParameterizedTest
    @EnumSource(names = {"TABLE", "HTML", "JUNIT"})
    void aVerdictStatesItsScope(OutputFormat format) throws IOException {
        folder(a, "pages/x=1", "y.tmp=1");
        folder(b, "pages/x=2");
        assertThat(print(format, false, Comparing.of(a, b).filtered(List.of(), List.of("pages/", "*.tmp"))))
                .contains("The checked files match", "excluding pages/, *.tmp", "including all of");
    }

    @ParameterizedTest
    @EnumSource(names = {"TABLE", "HTML"})
    void aChangeThatKeptItsTimeAndALinkAreMarked(OutputFormat format) throws IOException {
        folder(a, "rotten=1");
        folder(b, "rotten=2");
        assertThat(print(format)).doesNotContain("modified time", "through a link");
        sameTimes = true;
        Files.createSymbolicLink(a.resolve("link"), Path.of("keep"));
        assertThat(print(format).replaceAll("\\s+", " "))
                .contains("its modified time did not", "only in a (1 B); through a link");
    }

    @Test
    void anAnswerThatTheBudgetCutsSaysWhereToGoOn() throws IOException {
        for (int i = 100; i < 200; i++) {
            folder(a, i + "=1");
        }
        var answer = new CompareAnswer(new Budget(4000, 100, new ObjectMapper()));
        ComparePayload payload = answer.payload(Comparing.of(a, b).into(answer), List.of());
        assertThat(payload.rows()).hasSizeBetween(10, 99);
        assertThat(Cell.of(payload.nextAfter()))
                .isEqualTo(payload.rows().getLast().getFirst());
    }

    @Test
    void theTableShowsAMoveOnce() throws IOException {
        folder(a, "old=xy");
        folder(b, "new=xy");
        assertThat(print(OutputFormat.TABLE, false, Comparing.of(a, b).with(CompareRequest.Option.FIND_MOVES)))
                .contains("1 only in a, 1 only in b, 1 same; 1 moved")
                .endsWith("/data/b\n\n  moved      old  to new in b (2 B)\n");
    }

    @Test
    void anAnswerIsCutToItsBudgetButItsVerdictIsNot() throws IOException {
        for (int i = 0; i < 100; i++) {
            folder(a, "d" + i + "/same=1");
            folder(b, "d" + i + "/same=1");
            Files.createSymbolicLink(a.resolve("broken" + i), Path.of("nothing"));
        }
        folder(a, "zz=1");
        var answer = new CompareAnswer(new Budget(4000, 100, new ObjectMapper()));
        ComparePayload payload = answer.payload(Comparing.of(a, b).into(answer), List.of());
        assertThat(new ObjectMapper().writeValueAsString(payload).length()).isBetween(3500, 4000);
        assertThat(payload.rows().getLast().getFirst()).isEqualTo(Cell.of("zz"));
        assertThat(payload.errors()).hasSameSizeAs(payload.rows());
        assertThat(payload)
                .extracting("truncated", "errorCount", "totalRowsAvailable", "anyDifference")
                .containsExactly(true, 100L, 102L, true);
        assertThat(payload.nextAfter()).isNull();
        assertThat(payload.warnings()).extracting(Warning::code).containsExactly("byte-budget");
    }

    @Test
    void aLongCellIsCutBetweenCharacters() throws IOException {
        folder(a, "a😀😀😀=1");
        var answer = new CompareAnswer(new Budget(Budget.NO_CAP, 8, new ObjectMapper()));
        ComparePayload payload = answer.payload(Comparing.of(a, b).into(answer), List.of());
        assertThat(payload.rows().getFirst().getFirst()).isEqualTo(Cell.of("a😀"));
        assertThat(payload.cellTruncated()).isTrue();
    }
}
