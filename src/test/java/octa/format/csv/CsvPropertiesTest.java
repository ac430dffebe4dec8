package octa.format.csv;

import static octa.format.text.Texts.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import octa.format.ReadOptions;
import octa.format.TextSettings;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;
import octa.format.text.RandomColumn;
import octa.format.text.Texts;
import octa.run.Run;

class CsvPropertiesTest {
    private static final String ALPHABET = "ab1é ,;|\t\"\"\r\n";

    @Property(seed = "1", tries = 500)
    void theScannerGivesBackWhatFastCsvWroteWhereverItsBufferEnds(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        char delimiter = ",;|\t".charAt(random.nextInt(4));
        var rows = new ArrayList<List<String>>();
        for (int i = random.nextInt(20); i >= 0; i--) {
            rows.add(Stream.generate(() -> cell(random))
                    .limit(1 + random.nextInt(5))
                    .toList());
        }
        String text = write(rows, delimiter, random);

        var actual = new ArrayList<List<String>>();
        try (var allowance = new MemoryBudget(new Run())) {
            var in = new ByteArrayInputStream(utf8(text));
            var scanner =
                    new CsvScanner(in, random.nextInt(40), Dialect.of(delimiter, TextSettings.DETECTED, 0), allowance);
            for (var row = new Cells(true); scanner.next(row); ) {
                actual.add(
                        IntStream.range(0, row.count()).mapToObj(row::wholeText).toList());
            }
        }
        assertThat(actual).isEqualTo(rows);
    }

    @Property(seed = "2", tries = 300)
    void aRandomTableGivesItsColumns(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        List<RandomColumn> columns = RandomColumn.table(random);
        var rows = new ArrayList<List<String>>();
        rows.add(columns.stream().map(RandomColumn::name).toList());
        for (int row = 0; row < RandomColumn.ROWS; row++) {
            int index = row;
            rows.add(columns.stream()
                    .map(column -> Objects.toString(column.values().get(index), ""))
                    .toList());
        }
        char delimiter = ",;|\t".charAt(random.nextInt(4));
        // A table of one column does not show its delimiter.
        var options = new ReadOptions("csv", columns.size() == 1 ? delimiter : null, true, List.of());
        assertThat(Texts.describe(Texts.csv(write(rows, delimiter, random), options)))
                .isEqualTo(RandomColumn.describe(columns));
    }

    private static String cell(Random random) {
        var cell = new StringBuilder();
        random.ints(random.nextInt(12), 0, ALPHABET.length()).forEach(i -> cell.append(ALPHABET.charAt(i)));
        return cell.toString();
    }

    private static String write(List<List<String>> rows, char delimiter, Random random) throws IOException {
        var text = new StringWriter();
        var ends = List.of(LineDelimiter.LF, LineDelimiter.CR, LineDelimiter.CRLF);
        try (CsvWriter writer = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .lineDelimiter(ends.get(random.nextInt(3)))
                .quoteStrategy(random.nextBoolean() ? QuoteStrategies.ALWAYS : QuoteStrategies.REQUIRED)
                .build(text)) {
            rows.forEach(writer::writeRecord);
        }
        return text.toString();
    }
}
