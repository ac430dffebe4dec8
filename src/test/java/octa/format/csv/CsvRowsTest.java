package octa.format.csv;

import static octa.format.Value.NULL;
import static octa.format.text.RowsRead.number;
import static octa.format.text.RowsRead.text;
import static octa.format.text.Texts.gzip;
import static octa.format.text.Texts.join;
import static octa.format.text.Texts.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import octa.format.FormatException.Code;
import octa.format.RowReader;
import octa.format.RowReaderContract;
import octa.format.TextSettings;
import octa.format.Value;
import octa.format.text.RowsRead;
import octa.schema.DataType.Unit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvRowsTest extends RowReaderContract {
    @Override
    protected RowReader reader() {
        return new CsvReader();
    }

    @Override
    protected List<RowSample> samples() {
        String text = "id,name\n1,\" Lee, \"\"Jo\"\"\n\"\n2, Zoë \n,\n4,\n";
        List<List<Value>> rows = List.of(
                List.of(number(1), text(" Lee, \"Jo\"\n")),
                List.of(number(2), text(" Zoë ")),
                List.of(NULL, NULL),
                List.of(number(4), NULL));
        return List.of(new RowSample("csv", utf8(text), rows), new RowSample("csv.gz", gzip(text), rows));
    }

    @Override
    protected boolean showsACutInARow() {
        return false;
    }

    /** The last value is the one whose meaning is given, and those before it settle the column's notation. */
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            9223372036854775807 -> int -> 9223372036854775807
            1,234,567 -> int -> 1234567
            2,5|1.200 -> int -> 1200
            -1.200,50 -> decimal -> -1200.50
            0.12345678901234567890123 -> decimal -> 0.12345678901234567890123
            1|-inf -> real -> -Infinity
            13/01/2026|01/02/2026 -> date -> 2026-02-01
            01/13/2026|01/02/2026 -> date -> 2026-01-02
            10/14/99 -> date -> 1999-10-14
            01/02/2026 -> none -> -
            007 -> none -> -
            2026.06.26 -> date -> 2026-06-26
            26. 6. 2026 -> date -> 2026-06-26
            2026年6月26日 -> date -> 2026-06-26
            Friday, June 26th, 2026 -> date -> 2026-06-26
            26JUN2026:09:30:00 -> instant -> 2026-06-26T09:30:00Z
            Fri, 26 Jun 2026 09:30:00 -0130 -> instant -> 2026-06-26T11:00:00Z
            2026-10-14T09:30:00.123456789+02:00 -> instant -> 2026-10-14T07:30:00.123456789Z
            2026-10-14 09:30:01.5|2026-10-15 -> instant -> 2026-10-15T00:00:00Z
            12:05 AM -> time -> 00:05
            9:30:01.25 pm -> time -> 21:30:01.25
            """)
    void aCellMeansItsExactValue(String cells, String kind, String value) throws IOException {
        String[] written = cells.split("\\|");
        Value meaning = switch (kind) {
            case "int" -> new Value.Int(Long.parseLong(value));
            case "decimal" -> new Value.Decimal(new BigDecimal(value));
            case "real" -> new Value.Real(Double.parseDouble(value), 64);
            case "date" -> new Value.Date(LocalDate.parse(value).toEpochDay());
            case "time" -> new Value.Time(LocalTime.parse(value).toNanoOfDay());
            case "instant" ->
                Value.Timestamp.of(Instant.EPOCH.until(Instant.parse(value), ChronoUnit.NANOS), Unit.NANOSECOND);
            default -> null;
        };
        assertThat(rows("tsv", utf8("v\n" + String.join("\n", written))).getLast())
                .containsExactly(new Value.Written(written[written.length - 1], meaning));
    }

    @Test
    void aLongCellIsNotCutAndAnEmptyLineOfOneColumnIsNull() throws IOException {
        String cell = "é".repeat(100_000);
        assertThat(rows("csv", utf8("v\n" + cell + "\n\n \n")))
                .containsExactly(List.of(text(cell)), List.of(NULL), List.of(text(" ")));
    }

    @Test
    void aSpaceAfterEveryCommaOfTheHeaderIsPartOfTheDelimiter() throws IOException {
        assertThat(rows("csv", utf8("id, a, b\n1, x,  y \n2, ,\" z\"\n")))
                .containsExactly(List.of(number(1), text("x"), text(" y ")), List.of(number(2), NULL, text(" z")));
    }

    @Test
    void escapesAreUndone() throws IOException {
        assertThat(rows("csv", utf8("id,v\n1,\"a \\\"b\\\", c\\\\\"\n2,d\\,e\n")))
                .containsExactly(List.of(number(1), text("a \"b\", c\\")), List.of(number(2), text("d,e")));
    }

    @Test
    void bytesThatDoNotDecodeAreRefused() {
        byte[] bytes = join(utf8("café\n" + "x\n".repeat(9000)), new byte[] {(byte) 0xE9, '\n'});
        assertThat(assertRefused("csv", bytes, Code.CORRUPT).reason()).contains("UTF-8", "--encoding");
    }

    @Test
    void whatIsLeftOutIsReportedUnlessAnOptionNamesIt() throws IOException {
        byte[] bytes = utf8("Trees\n# a\nid,n\n1,2\n# b\n(1 row)\n");
        var guessed = RowsRead.of(reader(), bytes, TextSettings.DETECTED.forExtension("csv"));
        assertThat(guessed.leftOut()).containsExactlyInAnyOrder("line 1", "line 2", "line 5", "line 6");
        assertThat(guessed.contents()).doesNotHaveDuplicates();
        var settings = TextSettings.DETECTED.withPlace(null, 3, 1).withMarks(null, null, "#");
        var named = RowsRead.of(reader(), bytes, settings.forExtension("csv"));
        assertThat(named.leftOut()).isEmpty();
        assertThat(named.rows()).isEqualTo(guessed.rows()).containsExactly(List.of(number(1), number(2)));
    }
}
