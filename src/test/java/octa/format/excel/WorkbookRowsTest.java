package octa.format.excel;

import static octa.format.text.RowsRead.text;
import static octa.format.text.Texts.describe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import octa.format.FileWarning;
import octa.format.FormatException.Code;
import octa.format.Loading;
import octa.format.ReadOptions;
import octa.format.RowReader;
import octa.format.RowReaderContract;
import octa.format.TextSettings;
import octa.format.Value;
import octa.format.text.RowsRead;
import octa.format.text.Texts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookRowsTest extends RowReaderContract {
    private static final String HEADER = "<row>" + Book.text("v") + "</row>";

    @Override
    protected RowReader reader() {
        return new ExcelReader();
    }

    @Override
    protected List<RowSample> samples() throws IOException {
        List<Value> row = List.of(
                RowsRead.literal("1"),
                text("a  b "),
                text("2026-10-14"),
                new Value.Written("TRUE", Value.Origin.LITERAL));
        var samples = new ArrayList<RowSample>();
        for (String extension : List.of("xlsx", "xls", "ods")) {
            samples.add(new RowSample(extension, OtherBooks.of(extension), List.of(row, row)));
        }
        return samples;
    }

    private static ReadOptions sheet(String name, String extension) {
        return TextSettings.DETECTED.withPlace(name, null, null).forExtension(extension);
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls", "ods"})
    void theFirstVisibleSheetIsReadUnlessAnotherIsNamed(String extension) throws IOException {
        byte[] bytes = OtherBooks.of(extension);
        var file = Texts.read(reader(), bytes, sheet(null, extension));
        assertThat(describe(file)).isEqualTo("id: Int64, name: Utf8, day: Date32, paid: Boolean");
        assertThat(file.loading()).isEqualTo(new Loading.Sheet("Data", "B2:E3"));
        assertThat(file.warnings()).extracting(FileWarning::code).containsExactly("hidden-sheet");
        for (String name : List.of("lists", "1")) {
            assertThat(Texts.read(reader(), bytes, sheet(name, extension)).loading())
                    .isEqualTo(new Loading.Sheet("Lists", ""));
        }
        assertThatThrownBy(() -> Texts.read(reader(), bytes, sheet("3", extension)))
                .hasMessageContaining("'Lists', 'Data'");
        assertThat(RowsRead.of(reader(), bytes, sheet(null, extension)).leftOut())
                .containsExactly("the sheet 'Lists'");
        assertThat(RowsRead.of(reader(), bytes, sheet("Data", extension)).leftOut())
                .isEmpty();
    }

    @Test
    void aNumberIsNotRoundedToWhatASheetShows() throws IOException {
        var book = new Book()
                .rows(HEADER
                        + "<row><c><v>0.30000000000000004</v></c></row><row><c><v>12345678901234567</v></c></row>");
        String sum = "0.30000000000000004";
        assertThat(rows("xlsx", book.bytes()))
                .containsExactly(List.of(RowsRead.literal(sum)), List.of(RowsRead.literal("12345678901234567")));
    }

    @Test
    void whatIsUnknownOrWouldBeCutIsRefused() throws IOException {
        assertRefused(
                "xlsx",
                new Book().rows(HEADER + "<row><c><f>A1</f><v/></c></row>").bytes(),
                Code.UNSUPPORTED);
        assertRefused(
                "xlsx",
                new Book()
                        .rows(HEADER + "<row>" + Book.text("x".repeat(40_000)) + "</row>")
                        .bytes(),
                Code.TOO_LARGE);
        assertRefused(
                "ods",
                OtherBooks.ods(
                        "<t:table-row t:number-rows-repeated='999999999'><t:table-cell><p>x</p></t:table-cell></t:table-row>"),
                Code.TOO_LARGE);
    }
}
