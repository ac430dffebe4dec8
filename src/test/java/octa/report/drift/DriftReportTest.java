package octa.report.drift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import octa.drift.Landing;
import octa.drift.model.DriftResult;
import octa.drift.model.FailOn;
import octa.report.Budget;
import octa.report.Destination;
import octa.report.Output;
import octa.report.OutputFormat;
import octa.report.Style;
import octa.run.Warning;
import octa.table.Skipped;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DriftReportTest {
    private Landing landing;

    @BeforeEach
    void folder(@TempDir Path folder) {
        landing = new Landing(folder);
    }

    @Test
    void theTableLeadsWithTheCountsThenTheDriftTheOddFilesAndTheSkipped() {
        landing.stored("id: Int64, v: Int64", "id: Int64, v: Int64")
                .file("odd.csv", "id,v,x\n1,n/a,2\n")
                .file("notes.txt", "words");
        assertThat(print(OutputFormat.TABLE, OptionalInt.empty()))
                .startsWith("✗ 2 files look like this, 1 looks like that\n")
                .containsSubsequence(
                        "A  2 files  id: Int64, v: Int64",
                        "B  1 file   differs in v and x",
                        "breaking    v  Int64 → Utf8",
                        "in odd.csv, line 2: \"n/a\"",
                        "Odd files",
                        "odd.csv",
                        "notes.txt  no reader for this extension",
                        "unions by name");
    }

    @Test
    void theTableStaysShortUnlessAskedForEverything() {
        IntStream.range(0, 50).forEach(i -> landing.file(i + ".cols", i < 30 ? "a: Int8" : "a: Utf8"));
        assertThat(print(OutputFormat.TABLE, OptionalInt.empty()))
                .contains("and 10 more files")
                .doesNotContain("49.cols");
        assertThat(print(OutputFormat.TABLE, OptionalInt.of(0)))
                .contains("49.cols")
                .doesNotContain("more file");
    }

    @Test
    void namesStayTextInTheTableAndInASpreadsheet() {
        landing.stored("a: Int8").file("=\033[2J.cols", "a: Int8, @x\033: Utf8");
        assertThat(print(OutputFormat.TABLE, OptionalInt.empty()))
                .doesNotContain("\033")
                .contains("=\\u001b[2J.cols");
        assertThat(print(OutputFormat.CSV, OptionalInt.empty())).contains(",'@x", ",'=");
    }

    @Test
    void jsonLinesKeepTheEvidenceAsAnObject() {
        landing.file("a.csv", "v\n1\n").file("b.csv", "v\nx\n");
        assertThat(print(OutputFormat.JSONL, OptionalInt.empty())).isEqualTo("""
                {"severity":"breaking","kind":"type","column":"v","expected":"Int64","found":"Utf8","file_count":1,\
                "example":"b.csv","evidence":{"line":2,"value":"x"}}
                """);
    }

    @Test
    void aLimitCapsEachListOfFilesAndKeepsTheCountsAndTheUnreadFile() {
        landing.stored("a: Int8", "a: Int8", "a: Utf8", "a: Utf8")
                .file("a.txt", "words")
                .file("z.cols", "");
        DriftPayload payload = DriftAnswer.whole(landing.result(), 1);
        assertThat(payload.variants())
                .extracting(DriftPayload.Files::files, DriftPayload.Files::fileCount)
                .containsExactly(tuple(List.of("0.cols"), 2), tuple(List.of("2.cols"), 2));
        assertThat(payload.skipped()).extracting(Skipped::file).containsExactly("z.cols");
        assertThat(payload.skippedCount()).isEqualTo(2);
        assertThat(payload.truncated()).isTrue();
        assertThat(DriftAnswer.whole(landing.result(), 2).truncated()).isFalse();
    }

    @Test
    void theBudgetCutsTheLargestVariantFirstAndNeverTheVerdict() {
        IntStream.range(0, 300)
                .forEach(i -> landing.file(i + ".cols", i < 250 ? "a: Int8" : "a: Int8, c" + i % 10 + ": Utf8"));
        DriftResult result = landing.result();
        for (int bytes = 1000; bytes < 7000; bytes += 200) {
            var budget = new Budget(bytes, 100, new ObjectMapper());
            DriftPayload payload = DriftAnswer.fitted(result, 1000, budget);
            assertThat(budget.fits(payload)).as("%d bytes", bytes).isTrue();
            assertThat(payload)
                    .extracting(
                            DriftPayload::hasDrift,
                            DriftPayload::truncated,
                            DriftPayload::fileCount,
                            DriftPayload::variantCount,
                            DriftPayload::driftCount)
                    .containsExactly(true, true, 300, 11, 10);
            assertThat(payload.warnings()).extracting(Warning::code).endsWith("byte-budget");
        }
        List<DriftPayload.Files> variants = DriftAnswer.fitted(result, 1000, new Budget(6600, 100, new ObjectMapper()))
                .variants();
        assertThat(variants.getFirst().files()).hasSizeBetween(2, 249);
        assertThat(variants.subList(1, 11))
                .allSatisfy(odd -> assertThat(odd.files()).hasSize(5));
    }

    @ParameterizedTest
    @EnumSource(names = {"TABLE", "HTML", "JUNIT"})
    void theVerdictStatesItsScope(OutputFormat format) {
        landing.stored("a: Int8", "a: Utf8").file("sub/a.cols", "a: Utf8").filter(List.of(), List.of("1.*"));
        String scope = "excluding 1.*; subfolders not scanned; 2 files or folders left out";
        assertThat(print(format, OptionalInt.empty())).contains(scope);
        assertThat(DriftVerdict.summary(landing.result())).contains(scope);
    }

    @ParameterizedTest
    @EnumSource(names = {"TABLE", "HTML"})
    void partitionDriftIsHeadedAsSuchAndListsItsFiles(OutputFormat format) {
        List.of("day=1/a.cols", "day=2/a.cols", "day=3/a.cols", "late/a.cols", "late/b.cols")
                .forEach(name -> landing.file(name, "a: Int8"));
        landing.recursive();
        assertThat(print(format, OptionalInt.empty()))
                .contains("2 of 5 files are not partitioned by day", "late/b.cols")
                .doesNotContain("look like this");
    }

    @Test
    void junitFailsOnlyTheChangesThatFailTheRun() {
        landing.stored("a: Int8", "a: Utf8, b: Int8", "").failOn(FailOn.BREAKING);
        assertThat(print(OutputFormat.JUNIT, OptionalInt.empty()))
                .contains("tests=\"3\" failures=\"1\" errors=\"1\"", "<failure type=\"type\"", "<error type=\"empty\"");
    }

    @Test
    void perFolderTheTablesWithDriftLeadAndOutlastTheBudget() {
        IntStream.range(10, 50).forEach(i -> landing.file("t" + i + "/a.cols", "a: Int8"));
        landing.file("t49/b.cols", "a: Utf8").perFolder();
        assertThat(print(OutputFormat.TABLE, OptionalInt.empty()))
                .containsSubsequence("1 of 40 tables has drift", "✗ t49", "✓ t10", "and 10 more tables", "Int8 → Utf8");
        DriftPayload payload = DriftAnswer.fitted(landing.result(), 1000, new Budget(3000, 100, new ObjectMapper()));
        assertThat(payload.tableCount()).isEqualTo(40);
        assertThat(payload.driftCount()).isOne();
        assertThat(payload.tables())
                .hasSizeLessThan(40)
                .extracting(DriftPayload.OneTable::path)
                .endsWith("t49");
    }

    private String print(OutputFormat format, OptionalInt limit) {
        var bytes = new ByteArrayOutputStream();
        var out = new Output(bytes, false);
        DriftReport.write(
                landing.result(), limit, new Destination(format, out, new Style(100, false), ObjectMapper::new));
        out.flush();
        return bytes.toString(UTF_8);
    }
}
