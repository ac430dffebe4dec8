package octa.format.excel;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static octa.format.excel.Book.text;
import static octa.format.text.Texts.describe;
import static octa.format.text.Texts.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.FileSchema;
import octa.format.FileSchema.Evidence;
import octa.format.FileWarning;
import octa.format.FormatException.Code;
import octa.format.MemoryFile;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.SchemaReaderContract;
import octa.format.text.Texts;
import octa.schema.DataType.Simple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcelReaderTest extends SchemaReaderContract {
    private static final String HEADER = "<row>" + text("v") + "</row>";
    private static final List<String> V = List.of("v");

    @Override
    protected SchemaReader reader() {
        return new ExcelReader();
    }

    @Override
    protected List<Sample> samples() throws IOException {
        return List.of(
                new Sample("xlsm", sample().bytes(), List.of("id: Int64", "first\nday: Date32")),
                new Sample(
                        "xls", OtherBooks.xls(), List.of("id: Int64", "name: Utf8", "day: Date32", "paid: Boolean")));
    }

    @Override
    protected int flipRounds() {
        return 400;
    }

    private static Book sample() {
        return new Book()
                .strings("<si><t>id</t></si><si><r><t>first_x000A_</t></r><r><rPr><b/></rPr><t>day</t></r>"
                        + "<rPh><t>reading</t></rPh></si>")
                .rows("<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>"
                        + "<row><c><v>1</v></c><c s='1'><v>46309</v></c></row>");
    }

    private FileSchema.Inferred read(Book book) throws IOException {
        return Texts.read(reader(), book.bytes(), ReadOptions.defaults("xlsx"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            <c><v>12.0</v></c> -> Int64 -> 12
            <c><v>1.2E+3</v></c> -> Int64 -> 1200
            <c><v>1E+20</v></c> -> Float64 -> 1.0E20
            <c><v>1.1000000000000001</v></c> -> Float64 -> 1.1
            <c s='4'><v>-1.234</v></c> -> Float64 -> -1.234
            <c s='1'><v>46309</v></c> -> Date32 -> 2026-10-14
            <c s='1'><v>1</v></c> -> Date32 -> 1900-01-01
            <c s='1'><v>46309.5</v></c> -> Timestamp(Microsecond, None) -> 2026-10-14 12:00
            <c s='2'><v>46309</v></c> -> Timestamp(Microsecond, None) -> 2026-10-14 00:00
            <c s='3'><v>0.39583333333333331</v></c> -> Time64(Microsecond) -> 09:30
            <c s='5'><v>1.5</v></c> -> Utf8 -> 36:00
            <c s='5'><v>0.5</v></c> -> Utf8 -> 12:00
            <c s='1' t='d'><v>2026-10-14T00:00:00Z</v></c> -> Date32 -> 2026-10-14
            <c t='b'><v>0</v></c> -> Boolean -> FALSE
            <c><f>1+1</f><v>2</v></c> -> Int64 -> 2
            <c t='str'><f>A1</f><v>a &amp; b</v></c> -> Utf8 -> a & b
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c> -> Utf8 -> #DIV/0!
            <c t='inlineStr'><is><r><t> 005</t></r><r><t><![CDATA[01]]></t></r></is></c> -> Utf8 -> 00501
            <c t='inlineStr'><is><t>1.200,5</t></is></c> -> Float64 -> 1.200,5
            """)
    void aCellIsReadAsItsValue(String cell, String type, String value) throws IOException {
        var file = read(new Book().rows(HEADER + "<row><c><f>A1</f><v/></c></row><row r='7'>" + cell + "</row>"));
        assertThat(describe(file)).isEqualTo("v: " + type);
        assertThat(file.values().firstMisfit(V, Simple.NULL)).contains(new Evidence(7, value));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            General -> NUMBER
            #,##0.00 [$USD];[Red]-#,##0.00 -> NUMBER
            0.00E+00 -> NUMBER
            0\\ \\d -> NUMBER
            @ -> NUMBER
            [$-409]mmmm d, yyyy;@ -> DATE
            MMM -> DATE
            yyyy"年"m"月"d"日" -> DATE
            h:mm AM/PM -> TIME
            mm:ss.0 -> TIME
            hh:mm:ss+00:00 -> TIME
            yyyy-mm-dd hh:mm:ss+00:00 -> DATE_AND_TIME
            yyyy-mm-01 -> DATE
            0.00E+00 -> NUMBER
            yyyy-mm-dd hh:mm:ss.000 -> DATE_AND_TIME
            [h]:mm -> ELAPSED
            """)
    void aFormatCodeSaysWhatANumberIs(String code, CellFormats.Kind kind) {
        assertThat(CellFormats.kind(code)).isEqualTo(kind);
    }

    @Test
    void datesMayCountFrom1904() throws IOException {
        var book = new Book().workbook("date1904='1'").rows(HEADER + "<row><c s='1'><v>44847</v></c></row>");
        assertThat(read(book).values().firstMisfit(V, Simple.INT64)).contains(new Evidence(2, "2026-10-14"));
    }

    @Test
    void aSparseTableBelowATitleAndOffToTheSideIsFound() throws IOException {
        var file = read(new Book()
                .rows("<row r='1'>" + text("Sales") + "</row><row r='3'><c r='B3'/>" + text("a") + text("b") + text("c")
                        + "</row><row r='4'><c r='C4'><v>1</v></c><c r='AB4' s='1'/></row>"
                        + "<row r='9'><c r='E9'><v>2.5</v></c><c t='b'><v>1</v></c></row>"));
        assertThat(describe(file)).isEqualTo("a: Int64, b: Null, c: Float64, column_4: Boolean");
        assertThat(Texts.doubts(file)).isEmpty();
    }

    @Test
    void aWiderOrNarrowerRowOfTextIsNotTakenForTheHeader() throws IOException {
        String names = "<row>" + text("Ann") + text("left") + "</row>" + ("<row>" + text("Bob") + "</row>").repeat(3);
        assertThat(describe(read(new Book().rows(HEADER + names)))).isEqualTo("v: Utf8, column_2: Utf8");
        String header = "<row>" + text("# Order") + text("b") + text("c") + "</row>";
        assertThat(describe(read(new Book().rows(header + names)))).isEqualTo("# Order: Utf8, b: Utf8, c: Null");
    }

    @Test
    void anErrorCellIsTextUntilItIsNamedAsNull() throws IOException {
        var book = new Book().rows(HEADER + "<row><c><v>1</v></c></row><row><c t='e'><v>#N/A</v></c></row>");
        assertThat(read(book).warnings())
                .extracting(FileWarning::message)
                .anySatisfy(message -> assertThat(message).contains("row 3", "--null-value '#N/A'"))
                .anySatisfy(message -> assertThat(message).contains("'Data'", "other sheets"));
        assertThat(describe(Texts.read(reader(), book.bytes(), new ReadOptions("xlsx", null, true, List.of("#N/A")))))
                .isEqualTo("v: Int64");
    }

    @Test
    void aSmallWorkbookCostsOneRequestAndALargeOneSkipsItsPictures() throws IOException {
        var small = new MemoryFile("a.xlsx", sample().bytes());
        read("xlsx", small);
        assertThat(small.requests()).isOne();

        var picture = new byte[4 << 20];
        new Random(1).nextBytes(picture);
        var large = new MemoryFile(
                "b.xlsx",
                sample().part("xl/media/a.png", out -> out.write(picture)).bytes());
        read("xlsx", large);
        assertThat(large.requests()).isLessThanOrEqualTo(2);
        assertThat(large.bytesRead()).isLessThan(1 << 20);
    }

    @Test
    void anEntityIsNeverResolved(@TempDir Path folder) throws IOException {
        Path local = Files.writeString(folder.resolve("name.txt"), "leaked");
        var book = new Book()
                .part(
                        Book.SHEET,
                        "<!DOCTYPE worksheet [<!ENTITY e SYSTEM '" + local.toUri() + "'>]><worksheet><sheetData><row>"
                                + text("&e;") + "</row></sheetData></worksheet>");
        assertThat(assertRefused("xlsx", book.bytes(), Code.CORRUPT).reason())
                .contains("DTD")
                .doesNotContain("leaked");
    }

    @Test
    void escapedCharactersAreNotLimited() throws IOException {
        var book = new Book().rows(HEADER + ("<row>" + text("&amp;".repeat(1000)) + "</row>").repeat(200));
        assertThat(describe(read(book))).isEqualTo("v: Utf8");
    }

    @Test
    void aZipBombIsRefusedBeforeItIsUnpacked() throws IOException {
        var book = new Book().part(Book.SHEET, out -> {
            for (int i = 0; i < 20; i++) {
                out.write(new byte[1 << 20]);
            }
        });
        assertThat(assertRefused("xlsx", book.bytes(), Code.TOO_LARGE).reason()).contains("zip bomb");
    }

    @Test
    void whatTheParserWouldHoldIsBounded() throws IOException {
        assertRefused(
                "xlsx",
                new Book().rows("<row r='" + "1".repeat(3 << 20) + "'/>").bytes(),
                Code.TOO_LARGE);
        assertRefused("xlsx", new Book().rows("<a>".repeat(100_000)).bytes(), Code.CORRUPT);
        String tags = IntStream.range(0, 5000).mapToObj(i -> "<t" + i + "/>").collect(Collectors.joining());
        assertRefused("xlsx", new Book().rows(HEADER + tags).bytes(), Code.CORRUPT);
    }

    @Test
    void sharedTextPastWhatIsKeptStillGivesTheRightTypes() throws IOException {
        var book = new Book()
                .part(Book.STRINGS, out -> {
                    out.write(utf8("<sst>"));
                    for (int i = 0; i < 20_000; i++) {
                        out.write(utf8("<si><t>" + i + "x".repeat(1000) + "</t></si>"));
                    }
                    out.write(utf8("<si><t>2026-10-14</t></si></sst>"));
                })
                .rows("<row>" + text("v") + text("w") + "</row><row><c t='s'><v>19999</v></c>"
                        + "<c t='s'><v>20000</v></c></row>");
        var file = read(book);
        assertThat(describe(file)).isEqualTo("v: Utf8, w: Date32");
        assertThat(file.values().firstMisfit(V, Simple.INT64)).contains(new Evidence(2, SharedStrings.NOT_KEPT));
    }

    @Test
    void aWorkbookCutAnywhereIsCutShort() throws IOException {
        byte[] whole = sample().bytes();
        for (int length = 1; length < whole.length; length++) {
            assertRefused("xlsx", Arrays.copyOf(whole, length), Code.TRUNCATED);
        }
    }

    @Test
    void filesThatGiveNoColumnsAreToldApart() throws IOException {
        assertRefused("xlsx", compoundFile("EncryptedPackage"), Code.ENCRYPTED);
        assertThat(assertRefused("xlsx", compoundFile("Workbook"), Code.WRONG_FORMAT)
                        .reason())
                .contains(".xls ");
        assertRefused("xlsx", utf8("id,name\n1,Ann\n"), Code.WRONG_FORMAT);
        assertRefused("xlsx", utf8("<html><table>"), Code.WRONG_FORMAT);
        assertRefused("xlsx", new Book().part("xl/workbook.xml", "<document/>").bytes(), Code.WRONG_FORMAT);
        assertRefused("xlsx", new Book().rows("").bytes(), Code.EMPTY);
        assertRefused("xlsx", new Book().bytes(), Code.CORRUPT);
        assertRefused(
                "xlsx", new Book().rows("<row><c t='s'><v>7</v></c></row>").bytes(), Code.CORRUPT);
        assertRefused("xlsx", new Book().rows("<row><c r='ZZZZZ1'/></row>").bytes(), Code.CORRUPT);
    }

    private static byte[] compoundFile(String stream) {
        return ByteBuffer.allocate(1024)
                .putLong(0xD0CF11E0A1B11AE1L)
                .put(640, stream.getBytes(UTF_16LE))
                .array();
    }
}
