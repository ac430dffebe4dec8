package octa.format.csv;

import static octa.format.Value.NULL;
import static octa.format.text.RowsRead.number;
import static octa.format.text.RowsRead.text;
import static octa.format.text.Texts.gzip;
import static octa.format.text.Texts.join;
import static octa.format.text.Texts.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import octa.format.FormatException.Code;
import octa.format.RowReader;
import octa.format.RowReaderContract;
import octa.format.TextSettings;
import octa.format.Value;
import octa.format.text.RowsRead;
import org.junit.jupiter.api.Test;

class CsvRowsTest extends RowReaderContract {
    @Override
    protected RowReader reader() {
        return new CsvReader();
    }

    @Override
    protected List<RowSample> samples() {
        String text = "id,name\n1,\" Lee, \"\"Jo\"\"\n\"\n2, Zoë \n,\n4,\n";
        List<List<Value>> rows = List.of(
                List.of(number(1), RowsRead.quoted(" Lee, \"Jo\"\n")),
                List.of(number(2), text(" Zoë ")),
                List.of(NULL, NULL),
                List.of(number(4), NULL));
        return List.of(new RowSample("csv", utf8(text), rows), new RowSample("csv.gz", gzip(text), rows));
    }

    @Override
    protected boolean showsACutInARow() {
        return false;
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
                .containsExactly(
                        List.of(number(1), text("x"), text(" y ")), List.of(number(2), NULL, RowsRead.quoted(" z")));
    }

    @Test
    void escapesAreUndone() throws IOException {
        assertThat(rows("csv", utf8("id,v\n1,\"a \\\"b\\\", c\\\\\"\n2,d\\,e\n")))
                .containsExactly(List.of(number(1), RowsRead.quoted("a \"b\", c\\")), List.of(number(2), text("d,e")));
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
