package octa.report.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.Trees.folder;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import octa.compare.Comparing;
import octa.report.Destination;
import octa.report.Output;
import octa.report.OutputFormat;
import octa.report.Style;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataHintTest {
    @TempDir
    private Path root;

    @ParameterizedTest
    @CsvSource({
        "a.csv=1, a.csv=2, file",
        "a.csv.gz=1, a.snappy.parquet=2, file",
        "part-1.parquet=1, part-2.parquet=2, folder",
        "a.csv=1, a.csv=1,",
        "a.png=1, a.png=2,",
        "a.csv=1, a.png=1,"
    })
    void theTableNamesTheNextCommandOnlyWhereDataFilesDiffer(String older, String newer, String per)
            throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new Output(bytes, false);
        var report =
                CompareReport.of(new Destination(OutputFormat.TABLE, out, new Style(80, false), ObjectMapper::new));
        Comparing comparing = Comparing.of(folder(root.resolve("old"), older), folder(root.resolve("it's new"), newer));
        report.finish(comparing.into(report), List.of());
        out.flush();
        assertThat(bytes.toString(UTF_8).replace(root.toString(), "").lines())
                .filteredOn(line -> line.contains("--compare-data"))
                .isEqualTo(
                        per == null ? List.of() : List.of("  octa --compare-data /old '/it'\\''s new' --per " + per));
    }
}
