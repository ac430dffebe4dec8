package octa.format.excel;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import octa.format.BatchConsumer;
import octa.format.FileSchema;
import octa.format.FormatException;
import octa.format.FormatException.Code;
import octa.format.Loading;
import octa.format.ReadOptions;
import octa.format.excel.Spreadsheet.Tab;
import octa.format.infer.Findings;
import octa.format.layout.TableKind;
import octa.format.layout.TableValues;
import octa.format.layout.TextTable;
import octa.format.support.Refusals;
import octa.format.text.Cells;
import octa.format.text.ContentDigest;
import octa.format.text.MemoryBudget;
import octa.format.text.ZipParts;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** Reads the table on one sheet of a workbook: the one that the user names, or else the first that is visible. */
record WorkbookFile(RangeFile file, ReadOptions options, Run run) {
    private static final int NAMES_SHOWN = 10;

    FileSchema columns() throws IOException {
        try (var budget = new MemoryBudget(run);
                Spreadsheet book = open(false, budget)) {
            List<Tab> tabs = book.tabs();
            int tab = choose(tabs);
            var findings = new Findings();
            TextTable.Found table;
            try (Spreadsheet.Rows rows = book.rows(tab)) {
                table = new TextTable(new TableKind.Sheet(), options.text(), budget, findings).read(rows);
            }
            check(table, tabs, tab, findings);
            return findings.toSchema(
                    table.columns(), true, new Loading.Sheet(tabs.get(tab).name(), range(table)));
        }
    }

    void rows(FileSchema.Inferred schema, BatchConsumer consumer) throws IOException {
        int firstCell = Math.max(0, XlsxRows.column(((Loading.Sheet) schema.loading()).range()));
        try (var budget = new MemoryBudget(run);
                Spreadsheet book = open(true, budget)) {
            List<Tab> tabs = book.tabs();
            int tab = choose(tabs);
            try (Spreadsheet.Rows rows = book.rows(tab)) {
                var values = new TableValues(
                        new TableKind.Sheet(),
                        options.text(),
                        schema.schema().columns().size(),
                        firstCell);
                if (!values.read(rows, budget, consumer)) {
                    throw Refusals.corrupt("it has a value outside its columns, or changed while it was read");
                }
            }
            for (int other = 0; other < tabs.size() && options.text().sheet() == null; other++) {
                if (other != tab) {
                    reportLeftOut(book, other, consumer);
                }
            }
        }
    }

    private static void reportLeftOut(Spreadsheet book, int tab, BatchConsumer consumer) throws IOException {
        var digest = new ContentDigest();
        boolean empty = true;
        try (Spreadsheet.Rows rows = book.rows(tab)) {
            for (var row = new Cells(true); rows.next(row); ) {
                if (row.extent() > 0) {
                    digest.add(row.line() + " " + TableValues.content(row));
                    empty = false;
                }
            }
        }
        if (!empty) {
            consumer.leftOut("the sheet " + Refusals.quoted(book.tabs().get(tab).name()), "--sheet", digest.hex());
        }
    }

    private Spreadsheet open(boolean exact, MemoryBudget budget) throws IOException {
        var cells = new RowBuilder(exact, budget);
        if (options.extension().equals("xls")) {
            return XlsBook.open(file, cells, budget, run);
        }
        ZipParts zip = ZipParts.open(file, head -> NotAWorkbook.instead(file, head), run);
        try {
            // A file without an extension is taken for .xlsx, though any zip file starts alike.
            return options.extension().equals("ods") || (zip.has("content.xml") && zip.has("mimetype"))
                    ? new OdsBook(zip, cells, budget)
                    : new XlsxBook(zip, options.text().nullValues(), cells, budget);
        } catch (IOException | RuntimeException e) {
            zip.close();
            throw e;
        }
    }

    private int choose(List<Tab> tabs) throws FormatException {
        if (tabs.isEmpty()) {
            throw new FormatException(Code.EMPTY, "empty: the workbook has no sheet of cells");
        }
        String wanted = options.text().sheet();
        int found = IntStream.range(0, tabs.size())
                .filter(tab -> wanted == null
                        ? !tabs.get(tab).hidden()
                        : tabs.get(tab).name().equalsIgnoreCase(wanted))
                .findFirst()
                .orElse(wanted == null ? 0 : Xml.index(wanted) - 1);
        if (found < 0 || found >= tabs.size()) {
            String names = tabs.stream()
                    .limit(NAMES_SHOWN)
                    .map(tab -> Refusals.quoted(tab.name()))
                    .collect(Collectors.joining(", "));
            throw new FormatException(
                    Code.AMBIGUOUS,
                    "no such sheet: --sheet names '" + wanted + "', and it has " + names
                            + (tabs.size() > NAMES_SHOWN ? " and more" : ""));
        }
        return found;
    }

    private void check(TextTable.Found table, List<Tab> tabs, int tab, Findings findings) throws FormatException {
        boolean named = options.text().sheet() != null;
        String sheet = (named ? "its sheet, " : "its first sheet, ")
                + Refusals.quoted(tabs.get(tab).name());
        boolean others = !named && tab + 1 < tabs.size();
        if (table.columns().isEmpty()) {
            throw new FormatException(
                    Code.EMPTY, "empty: " + sheet + ", has no values" + (others ? "; --sheet names another" : ""));
        }
        if (table.columns().stream().anyMatch(column -> column.name().startsWith(SharedStrings.NOT_KEPT))) {
            throw Refusals.tooLarge("its column names come after more shared text than is kept");
        }
        if (!named && tab > 0) {
            findings.warn(
                    "hidden-sheet",
                    "",
                    "the hidden sheet " + Refusals.quoted(tabs.getFirst().name()) + " was passed over for "
                            + Refusals.quoted(tabs.get(tab).name()) + "; --sheet names the one to read");
        }
        if (table.columns().size() == 1 && others) {
            findings.warn(
                    "first-sheet",
                    "",
                    "only " + sheet
                            + ", is read; it has one column, and other sheets follow it, which --sheet can name");
        }
    }

    /** The cells of data, as in B4:D90. */
    private static String range(TextTable.Found table) {
        int lastCell = table.firstCell() + table.columns().size() - 1;
        long lastRow = Math.max(table.lastLine(), table.linesAbove() + 1);
        return table.rows() == 0
                ? ""
                : letters(table.firstCell()) + (table.linesAbove() + 1) + ":" + letters(lastCell) + lastRow;
    }

    private static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }
}
