package octa.format.excel;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import octa.format.text.Texts;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;

/** One table in each format: a hidden sheet, and then id, name, day and paid in two rows. */
public final class OtherBooks {
    private OtherBooks() {}

    static byte[] xls() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var book = new HSSFWorkbook()) {
            book.createSheet("Lists").createRow(0).createCell(0).setCellValue("choice");
            var sheet = book.createSheet("Data");
            book.setActiveSheet(1);
            book.setSheetHidden(0, true);
            var date = book.createCellStyle();
            date.setDataFormat(book.createDataFormat().getFormat("dd.mm.yyyy"));
            var header = sheet.createRow(0);
            String[] names = {"id", "name", "day", "paid"};
            for (int i = 0; i < names.length; i++) {
                header.createCell(i + 1).setCellValue(names[i]);
            }
            for (int i = 1; i <= 2; i++) {
                var row = sheet.createRow(i);
                row.createCell(1).setCellValue(1);
                row.createCell(2).setCellFormula("\"a  \"&\"b \"");
                row.createCell(3).setCellValue(LocalDate.of(2026, 10, 14));
                row.getCell(3).setCellStyle(date);
                row.createCell(4).setCellValue(true);
            }
            book.getCreationHelper().createFormulaEvaluator().evaluateAll();
            book.write(bytes);
        }
        return bytes.toByteArray();
    }

    static byte[] ods() throws IOException {
        return ods("""
                <t:table-row><t:table-cell/><t:table-cell><p>id</p></t:table-cell><t:table-cell><p>name</p></t:table-cell>
                <t:table-cell><p>day</p></t:table-cell><t:table-cell><p>paid</p></t:table-cell></t:table-row>
                <t:table-row t:number-rows-repeated='2'><t:covered-table-cell/>
                <t:table-cell o:value-type='float' o:value='1'><p>1.00</p></t:table-cell>
                <t:table-cell o:value-type='string'><o:annotation><p>note</p></o:annotation>
                <p>a<s c='2'/><span>b</span> </p></t:table-cell>
                <t:table-cell o:value-type='date' o:date-value='2026-10-14'><p>14 Oct</p></t:table-cell>
                <t:table-cell o:value-type='boolean' o:boolean-value='true'/>
                <t:table-cell t:number-columns-repeated='16379'/></t:table-row>
                <t:table-row t:number-rows-repeated='1048573'><t:table-cell/></t:table-row>""");
    }

    public static byte[] ods(String rows) throws IOException {
        return Texts.zip(
                "mimetype",
                "application/vnd.oasis.opendocument.spreadsheet",
                "content.xml",
                """
                <o:document-content xmlns:o='o' xmlns:t='t'><o:automatic-styles>
                <style name='h'><table-properties t:display='false'/></style></o:automatic-styles><o:body><o:spreadsheet>
                <t:table t:name='Lists' t:style-name='h'>
                <t:table-row><t:table-cell><p>choice</p></t:table-cell></t:table-row></t:table>
                <t:table t:name='Data'>""" + rows + "</t:table></o:spreadsheet></o:body></o:document-content>");
    }

    static byte[] xlsx() throws IOException {
        String row =
                "<row><c/><c><v>1</v></c><c t='s'><v>0</v></c><c s='1'><v>46309</v></c><c t='b'><v>1</v></c></row>";
        return new Book()
                .part(
                        "xl/workbook.xml",
                        "<workbook xmlns:r='r'><sheets><sheet name='Lists' state='hidden' r:id='a'/>"
                                + "<sheet name='Data' r:id='b'/></sheets></workbook>")
                .strings("<si><t>a  b </t></si>")
                .rows("<row><c/>" + Book.text("id") + Book.text("name") + Book.text("day") + Book.text("paid")
                        + "</row>" + row + row)
                .bytes();
    }

    public static byte[] of(String extension) throws IOException {
        return switch (extension) {
            case "xls" -> xls();
            case "ods" -> ods();
            default -> xlsx();
        };
    }
}
