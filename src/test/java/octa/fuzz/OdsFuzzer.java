package octa.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import octa.format.excel.ExcelReader;
import octa.format.excel.OtherBooks;

/** Checksums would keep every change from the XML, so input that starts as XML is put in a workbook first. */
public final class OdsFuzzer {
    private static final String ROWS = """
            <t:table-row><t:table-cell t:number-columns-repeated='2'><p>a<s c='2'/><tab/></p></t:table-cell></t:table-row>
            <t:table-row t:number-rows-repeated='2'><t:table-cell o:value-type='float' o:value='1.5'/>
            <t:table-cell o:value-type='date' o:date-value='2026-10-14T09:30:00'/></t:table-row>
            <t:table-row><t:table-cell o:value-type='time' o:time-value='PT10H30M00S'/>
            <t:table-cell o:value-type='boolean' o:boolean-value='true'/></t:table-row>""";

    private OdsFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        return List.of(ROWS.getBytes(UTF_8), OtherBooks.of("ods"));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        boolean xml = bytes.length > 0 && bytes[0] == '<';
        Fuzzing.readRows(new ExcelReader(), "ods", xml ? OtherBooks.ods(new String(bytes, UTF_8)) : bytes);
    }
}
