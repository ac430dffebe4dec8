package octa.format.excel;

import static octa.format.text.Texts.utf8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook written part by part, for what no library would write. */
public final class Book {
    static final String SHEET = "xl/worksheets/sheet2.xml";
    static final String STRINGS = "xl/sharedStrings.xml";

    /** Writes a part that is too large to hold. */
    interface Content {
        void write(OutputStream out) throws IOException;
    }

    private final Map<String, Content> parts = new LinkedHashMap<>();

    /** Styles 1 to 5 are a date, a custom timestamp, a time, a number with a unit, and elapsed hours. */
    public Book() {
        workbook("");
        part("xl/_rels/workbook.xml.rels", """
                <Relationships>
                <Relationship Id="a" Type="x/worksheet" Target="worksheets/sheet1.xml"/>
                <Relationship Id="b" Type="x/worksheet" Target="/xl/worksheets/sheet2.xml"/>
                <Relationship Id="c" Type="x/chartsheet" Target="chartsheets/sheet1.xml"/>
                <Relationship Id="d" Type="x/styles" Target="../xl/styles.xml"/>
                <Relationship Id="e" Type="x/sharedStrings" Target="sharedStrings.xml"/>
                </Relationships>""");
        styles("""
                <styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd\\.mm\\.yyyy hh:mm"/>
                <numFmt numFmtId="165" formatCode="0.0 &quot;days&quot;"/></numFmts>
                <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
                <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="21"/>
                <xf numFmtId="165"/><xf numFmtId="46"/></cellXfs></styleSheet>""");
        part(
                "xl/worksheets/sheet1.xml",
                "<worksheet><sheetData><row>" + text("notes") + "</row></sheetData></worksheet>");
    }

    static String text(String value) {
        return "<c t='inlineStr'><is><t>" + value + "</t></is></c>";
    }

    Book workbook(String properties) {
        return part(
                "xl/workbook.xml",
                "<workbook xmlns:r='r'><workbookPr " + properties + "/><sheets><sheet name='Chart' r:id='c'/>"
                        + "<sheet name='Data' r:id='b'/><sheet name='Notes' r:id='a'/></sheets></workbook>");
    }

    public Book styles(String xml) {
        return part("xl/styles.xml", xml);
    }

    public Book rows(String xml) {
        return part(SHEET, "<worksheet><sheetData>" + xml + "</sheetData></worksheet>");
    }

    public Book strings(String xml) {
        return part(STRINGS, "<sst>" + xml + "</sst>");
    }

    Book part(String name, String xml) {
        return part(name, out -> out.write(utf8(xml)));
    }

    Book part(String name, Content content) {
        parts.put(name, content);
        return this;
    }

    public byte[] bytes() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.setLevel(4);
            for (var part : parts.entrySet()) {
                var entry = new ZipEntry(part.getKey());
                entry.setTime(0);
                zip.putNextEntry(entry);
                part.getValue().write(zip);
            }
        }
        return bytes.toByteArray();
    }
}
