package octa.report.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import octa.data.Comparisons;
import octa.data.model.DataResult;
import octa.drift.Landing;
import octa.report.Destination;
import octa.report.Output;
import octa.report.OutputFormat;
import octa.report.Style;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataReportTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String ODD = "=1+<b>\033[2J";

    @TempDir
    private Path folder;

    private Comparisons edited;

    @BeforeEach
    void threeRowsChange() {
        new Landing(folder)
                .file("old/a.csv", "id,note\n1,a\n2,b\n3,c\n4,d\n")
                .file("new/a.csv", "id,note\n1," + ODD + "\n2,\n3,c \n4,d\n");
        edited = Comparisons.of(folder.resolve("old"), folder.resolve("new")).key("id");
    }

    @Test
    void theTableLeadsWithTheVerdictAndShowsWhatIsInvisible() {
        assertThat(write(edited.run(), OutputFormat.TABLE))
                .startsWith("✗ 3 rows changed, all in note\n")
                .contains("~ id=2  (OLD a.csv line 3, NEW a.csv line 3)", "note: b → null", "note: c → \"c \"")
                .doesNotContain("\033");
    }

    @Test
    void aVerdictNamesWhatNarrowedIt() {
        assertThat(write(edited.ignoring("note").run(), OutputFormat.TABLE))
                .startsWith("✓ The same 4 rows, stored differently\n  Scope: ignoring note\n");
    }

    @Test
    void anIncompleteAnswerNeverLeadsWithTheSameRows() throws IOException {
        new Landing(folder).file("new/cut.parquet", "PAR1\25");
        DataResult result = edited.ignoring("note").run();
        assertThat(write(result, OutputFormat.TABLE))
                .startsWith("? Could not tell")
                .contains("NEW cut.parquet: cut short");
        assertThat(write(result, OutputFormat.JUNIT)).contains("errors=\"1\"");
        JsonNode payload = JSON.readTree(write(result, OutputFormat.JSON));
        assertThat(payload.get("same_data").asBoolean()
                        || payload.get("complete").asBoolean())
                .isFalse();
        assertThat(payload.at("/skipped/0/side").asText()).isEqualTo("new");
    }

    @Test
    void thePayloadCountsAllAndShowsTheFirstExamples() throws IOException {
        JsonNode payload = JSON.readTree(write(edited.examples(2).run(), OutputFormat.JSON));
        assertThat(payload.fieldNames())
                .toIterable()
                .containsExactly(
                        "same_data",
                        "complete",
                        "summary",
                        "row_counts",
                        "only_in",
                        "unknown",
                        "changed",
                        "columns_only_in",
                        "differing_columns",
                        "columns",
                        "only_in_cause",
                        "types",
                        "suggested_key",
                        "suggested_renames",
                        "examples",
                        "skipped",
                        "warnings",
                        "truncated",
                        "scope");
        assertThat(payload.get("changed").asInt()).isEqualTo(3);
        assertThat(payload.get("truncated").asBoolean()).isTrue();
        assertThat(payload.get("examples")).hasSize(2).last().isEqualTo(JSON.readTree("""
                {"kind": "changed", "side": "old", "file": "a.csv", "line": 3, "row": null, "values": {"id": "2", "note": "b"},
                 "changes": [{"column": "note", "old": "b", "new": null}], "counterpart": {"file": "a.csv", "line": 3, "row": null}}"""));
    }

    @Test
    void usersTextStaysTextInThePageAndInASpreadsheet() {
        assertThat(write(edited.run(), OutputFormat.HTML))
                .contains(">3 rows changed, all in note</span>", "=1+&lt;b&gt;")
                .doesNotContain("+<b>");
        assertThat(write(edited.run(), OutputFormat.CSV))
                .startsWith("kind,side,file,number,values,column,old,new\r\n")
                .contains(",note,a,'=1+");
    }

    private static String write(DataResult result, OutputFormat format) {
        var bytes = new ByteArrayOutputStream();
        var out = new Output(bytes, false);
        DataReport.write(
                result,
                result.request().examples(),
                false,
                List.of(),
                new Destination(format, out, new Style(100, false), () -> JSON));
        out.flush();
        return bytes.toString(UTF_8);
    }
}
