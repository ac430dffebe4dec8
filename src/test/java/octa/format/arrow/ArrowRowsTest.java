package octa.format.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import octa.PublicData;
import octa.format.FormatException;
import octa.format.RowReader;
import octa.format.RowReaderContract;
import octa.format.Value;
import org.junit.jupiter.api.Test;

class ArrowRowsTest extends RowReaderContract {
    private static final List<List<Value>> ROWS = List.of(
            List.of(
                    new Value.Text("a"),
                    decimal("-1.50"),
                    new Value.Int(7),
                    new Value.Real(0.5, 64),
                    new Value.Text("short")),
            List.of(
                    Value.NULL,
                    Value.NULL,
                    new Value.ListOf(List.of(new Value.Bool(true), Value.NULL)),
                    new Value.Real(0.5, 64),
                    new Value.Text("longer than twelve")),
            List.of(new Value.Text("b"), decimal("2.00"), new Value.Int(8), Value.NULL, new Value.Text("")));

    @Override
    protected RowReader reader() {
        return new ArrowReader();
    }

    /**
     * pyarrow wrote both in batches of two rows, and the file with LZ4. The columns are a dictionary, a decimal, a dense
     * union, runs and string views.
     */
    @Override
    protected List<RowSample> samples() throws IOException {
        return List.of(sample("arrow"), sample("arrows"));
    }

    @Test
    void everyPublicFileIsReadAndAStreamGivesTheRowsOfItsFile() throws IOException {
        int pairs = 0;
        try (Stream<Path> files = Files.list(PublicData.resolve("arrow-testing"))) {
            for (Path file :
                    files.filter(path -> path.toString().contains(".arrow")).toList()) {
                List<List<Value>> rows = rows("arrow", Files.readAllBytes(file));
                Path stream = Path.of(file + "s");
                if (Files.exists(stream)) {
                    assertThat(rows("arrows", Files.readAllBytes(stream)))
                            .isNotEmpty()
                            .isEqualTo(rows);
                    pairs++;
                }
            }
        }
        assertThat(pairs).isPositive();
    }

    @Test
    void theRowsOfFeatherVersion1AreNotSupported() {
        assertRefused("feather", ArrowFiles.featherVersion1(), FormatException.Code.UNSUPPORTED);
    }

    private static RowSample sample(String extension) throws IOException {
        try (InputStream in = ArrowRowsTest.class.getResourceAsStream("rows." + extension)) {
            return new RowSample(extension, in.readAllBytes(), ROWS);
        }
    }

    private static Value decimal(String number) {
        return new Value.Decimal(new BigDecimal(number));
    }
}
