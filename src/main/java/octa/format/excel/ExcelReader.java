package octa.format.excel;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.Loading;
import octa.format.ReadOptions;
import octa.format.SchemaReader;
import octa.format.infer.Findings;
import octa.format.layout.TextTable;
import octa.format.support.Refusals;
import octa.format.text.MemoryBudget;
import octa.format.text.ZipParts;
import octa.run.Run;
import octa.schema.Column;
import octa.storage.io.RangeFile;

/** Infers the columns of a workbook's first sheet from every row. */
@Singleton
public final class ExcelReader implements SchemaReader {
    @Override
    public String name() {
        return "Excel";
    }

    @Override
    public List<String> extensions() {
        return List.of("xlsx", "xlsm");
    }

    @Override
    public boolean recognises(byte[] head) {
        return head.length >= 4 && head[0] == 'P' && head[1] == 'K' && head[2] == 3 && head[3] == 4;
    }

    @Override
    public FileSchema read(RangeFile file, ReadOptions options, Run run) throws IOException {
        try (var allowance = new MemoryBudget(run);
                ZipParts zip = ZipParts.open(file, head -> NotAWorkbook.instead(file, head), run)) {
            Workbook book = Workbook.read(zip, allowance);
            CellFormats formats = CellFormats.read(zip, book.styles(), allowance);
            SharedStrings strings =
                    SharedStrings.read(zip, book.strings(), options.text().nullValues(), allowance);
            var findings = new Findings();
            List<Column> columns;
            try (Xml xml = Xml.open(zip, book.sheet(), allowance)) {
                var rows = new SheetRows(xml, strings, formats, book.from1904(), allowance);
                columns = new TextTable(new TextTable.Layout.Sheet(), options, allowance, findings).read(rows);
            }
            check(columns, book, findings);
            return findings.toSchema(columns, true, new Loading.Sheet(book.sheetName(), ""));
        }
    }

    private static void check(List<Column> columns, Workbook book, Findings findings) throws FormatException {
        String sheet = "its first sheet, " + Refusals.quoted(book.sheetName());
        if (columns.isEmpty()) {
            throw new FormatException(FormatException.Code.EMPTY, "empty: " + sheet + ", has no values");
        }
        for (Column column : columns) {
            if (column.name().startsWith(SharedStrings.NOT_KEPT)) {
                throw Refusals.tooLarge("its column names come after more shared text than is kept");
            }
        }
        if (columns.size() == 1 && book.hasMoreSheets()) {
            findings.warn("first-sheet", "only " + sheet + ", is read; it has one column, and other sheets follow it");
        }
    }
}
