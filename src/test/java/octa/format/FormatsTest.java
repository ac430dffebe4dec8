package octa.format;

import static octa.format.text.Texts.gzip;
import static octa.format.text.Texts.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import octa.format.csv.CsvReader;
import octa.format.excel.ExcelReader;
import octa.format.json.JsonReader;
import octa.format.parquet.ParquetReader;
import octa.format.text.Texts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    private static final List<SchemaReader> READERS =
            List.of(new CsvReader(), new JsonReader(), new ExcelReader(), new ParquetReader());

    @ParameterizedTest
    @CsvSource(textBlock = """
            a.pqt, parquet, , parquet
            a.parquet.gzip, parquet, , parquet
            a.snappy, parquet, , parquet
            a.parquet.tmp, parquet, , none
            a.csv.gzip, gzip, , csv.gz
            logs-1, gzip, json, json.gz
            logs-1.gz, text, json, json.gz
            logs-1, text, csv, csv
            export.zip, zipped csv, , csv.zip
            export.zip, zipped picture, , none
            report.odt, zipped csv, , none
            clicks-1.gz, gzip, , unread-table
            clicks-1, json, , unread-table
            000000_0, text, , unread-table
            notes.txt.gz, gzip, , none
            _manifest, json, , none
            README, text, , none
            """)
    void aFileIsKnownByItsNameOrItsFirstBytes(String name, String content, String readAs, String answer)
            throws IOException {
        byte[] bytes = switch (content) {
            case "parquet" -> utf8("PAR1\25\0\25");
            case "gzip" -> gzip("a,b\n");
            case "json" -> utf8("{\"a\": 1}");
            case "zipped csv" -> Texts.zip("out/", "", "out/a.CSV", "a,b\n");
            case "zipped picture" -> Texts.zip("a.png", "x");
            default -> utf8("PK,name\n1,a\n");
        };
        String found;
        try {
            Formats.Choice choice = new Formats(READERS, readAs).choose(new MemoryFile(name, bytes));
            found = choice == null ? "none" : choice.extension();
        } catch (FormatException e) {
            found = e.code().id();
        }
        assertThat(found).isEqualTo(answer);
    }
}
