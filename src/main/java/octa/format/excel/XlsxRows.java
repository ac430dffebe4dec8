package octa.format.excel;

import java.io.IOException;
import octa.format.text.Cells;

/** The rows of one sheet of an .xlsx file. */
final class XlsxRows implements Spreadsheet.Rows {
    private final Xml xml;
    private final SharedStrings strings;
    private final CellFormats formats;
    private final boolean from1904;
    private final RowBuilder cells;
    private final StringBuilder stored = new StringBuilder();
    private long number;

    XlsxRows(Xml xml, SharedStrings strings, CellFormats formats, boolean from1904, RowBuilder cells) {
        this.xml = xml;
        this.strings = strings;
        this.formats = formats;
        this.from1904 = from1904;
        this.cells = cells;
    }

    @Override
    public boolean next(Cells row) throws IOException {
        while (xml.nextInside(0)) {
            if (xml.name().equals("row") && xml.depth() == 3) {
                number = Math.max(number + 1, Xml.index(xml.attribute("r")));
                cells.start(row, number);
                readCells();
                xml.requireWholeText(cells.isExact());
                return true;
            }
        }
        return false;
    }

    private void readCells() throws IOException {
        int column = -1;
        while (xml.nextInside(3)) {
            if (xml.name().equals("c")) {
                String reference = xml.attribute("r");
                column = reference.isEmpty() ? column + 1 : column(reference);
                readCell(column);
            }
        }
    }

    /** From 0 for A1. */
    static int column(String reference) {
        int column = 0;
        for (int i = 0; i < Math.min(reference.length(), 4) && reference.charAt(i) >= 'A'; i++) {
            column = 26 * column + (reference.charAt(i) & 0x1F);
        }
        return column - 1;
    }

    private void readCell(int column) throws IOException {
        String type = xml.attribute("t");
        CellFormats.Kind kind = formats.of(Math.max(0, Xml.index(xml.attribute("s"))));
        boolean formula = false;
        boolean saved = false;
        stored.setLength(0);
        for (int cell = xml.depth(); xml.nextInside(cell); ) {
            formula |= xml.name().equals("f");
            if (xml.name().equals("is")) {
                stored.setLength(0);
                stored.append(SharedStrings.richText(xml));
            } else if (xml.name().equals("v") && stored.isEmpty()) {
                saved = true;
                xml.appendText(stored);
            }
        }
        boolean isText = type.equals("str") || type.equals("inlineStr");
        String text = isText ? stored.toString() : stored.toString().trim();
        if (text.isEmpty() && formula && !(isText && saved)) {
            cells.formulaWithoutValue();
        }
        switch (text.isEmpty() ? "str" : type) {
            case "s" -> cells.text(column, shared(Xml.index(text)));
            case "", "n" -> cells.number(column, text, kind, from1904);
            case "b" -> cells.bool(column, !text.equals("0") && !text.equals("false"));
            case "d" -> cells.text(column, isoDate(text, kind));
            default -> cells.text(column, text);
        }
    }

    /** Some writers put midnight after a plain date, and a Z after a time that has no zone. */
    private static String isoDate(String text, CellFormats.Kind kind) {
        String local = text.replace("Z", "");
        return kind == CellFormats.Kind.DATE ? local.replaceFirst("T00:00:00(\\.0+)?$", "") : local;
    }

    private byte[] shared(int index) throws IOException {
        if (!strings.has(index)) {
            throw xml.corrupt("refers to a missing string in row " + number);
        }
        return strings.utf8(index);
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }
}
