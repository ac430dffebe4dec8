package octa.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import octa.format.excel.Book;
import octa.format.excel.ExcelReader;
import octa.format.text.Texts;

/** Checksums would keep every change from the XML, so input that starts as XML is put in a workbook first. */
public final class ExcelFuzzer {
    private static final String STRINGS = "<si><t>a_x000A_</t></si><si><r><t>1,5</t></r></si>";
    private static final String ROWS = "<row r='1'><c r='B1' t='s'><v>0</v></c></row><row><c s='2'><v>46309.5</v></c>"
            + "<c s='5'><v>1e3</v></c><c t='d'><v>2026-10-14</v></c><c t='inlineStr'><is><t>x</t></is></c></row>";

    private ExcelFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(Texts.utf8(ROWS), book(ROWS));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        boolean xml = bytes.length > 0 && bytes[0] == '<';
        Fuzzing.read(new ExcelReader(), "xlsx", xml ? book(new String(bytes, UTF_8)) : bytes);
    }

    private static byte[] book(String rows) throws IOException {
        return new Book().strings(STRINGS).rows(rows).bytes();
    }
}
