package octa.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import octa.data.model.TableVerdict;
import octa.format.TextSettings;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyLastRowsTest {
    @TempDir
    private Path folder;

    /** A slash stands for a line end. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,a/,/,/   | 1,a/     |   | ambiguous
            1,a/,/     | 1,a/,/,/ |   | ambiguous
            1,a/,/     | ,/1,a/   |   | same
            1,a/,/,/   | 1,a/     | 0 | different
            ,/1,a/     | 1,a/     |   | different
            1,a/2,b/,/ | 1,a/     |   | different
            1,a/2,b/,/ | 1,a/,/   |   | different
            """)
    void linesOfBareCommasBelowATableAreNoCertainDifference(
            String older, String newer, Integer footerRows, String verdict) throws IOException {
        TableVerdict result = Comparisons.of(csv("old.csv", older), csv("new.csv", newer))
                .text(TextSettings.DETECTED.withPlace(null, null, footerRows))
                .run()
                .whole();
        assertThat(
                        result.sameData()
                                ? "same"
                                : result.complete()
                                        ? "different"
                                        : result.skipped().getFirst().code())
                .isEqualTo(verdict);
    }

    private Path csv(String name, String rows) throws IOException {
        return Files.writeString(folder.resolve(name), ("id,name/" + rows).replace('/', '\n'));
    }
}
