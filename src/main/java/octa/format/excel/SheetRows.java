package octa.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import octa.format.FormatException;
import octa.format.SchemaReader;
import octa.format.support.Refusals;
import octa.format.text.Cells;
import octa.format.text.MemoryBudget;

/** The rows of a sheet, with each cell as the text of its value. A formula's value is the one last calculated. */
final class SheetRows implements Cells.Source {
    /** Column XFD. */
    private static final int MAX_COLUMNS = 16_384;

    private final Xml xml;
    private final SharedStrings strings;
    private final CellFormats formats;
    private final boolean from1904;
    private final MemoryBudget allowance;
    private final StringBuilder stored = new StringBuilder();
    private byte[] buffer = new byte[1024];
    private int size;
    private long number;

    SheetRows(Xml xml, SharedStrings strings, CellFormats formats, boolean from1904, MemoryBudget allowance) {
        this.xml = xml;
        this.strings = strings;
        this.formats = formats;
        this.from1904 = from1904;
        this.allowance = allowance;
    }

    /** A count or a position as XML spells it, or -1. */
    static int index(String digits) {
        int value = digits.isEmpty() || digits.length() > 9 ? -1 : 0;
        for (int i = 0; i < digits.length() && value >= 0; i++) {
            char c = digits.charAt(i);
            value = c >= '0' && c <= '9' ? 10 * value + (c - '0') : -1;
        }
        return value;
    }

    @Override
    public boolean next(Cells row) throws IOException {
        while (xml.nextInside(0)) {
            if (xml.name().equals("row") && xml.depth() == 3) {
                number = Math.max(number + 1, index(xml.attribute("r")));
                size = 0;
                row.start(buffer, number);
                readCells(row);
                return true;
            }
        }
        return false;
    }

    private void readCells(Cells row) throws IOException {
        int column = -1;
        while (xml.nextInside(3)) {
            if (!xml.name().equals("c")) {
                continue;
            }
            String reference = xml.attribute("r");
            column = reference.isEmpty() ? column + 1 : column(reference);
            if (column < row.count() || column >= MAX_COLUMNS) {
                throw xml.corrupt("has a cell out of place in row " + number);
            }
            byte[] value = value();
            if (value.length > 0) {
                while (row.count() < column) {
                    row.add(0, 0);
                }
                append(value, row);
            }
        }
    }

    /** From 0 for A1. */
    private static int column(String reference) {
        int column = 0;
        for (int i = 0; i < Math.min(reference.length(), 4) && reference.charAt(i) >= 'A'; i++) {
            column = 26 * column + (reference.charAt(i) & 0x1F);
        }
        return column - 1;
    }

    private byte[] value() throws IOException {
        String type = xml.attribute("t");
        CellFormats.Kind kind = formats.of(Math.max(0, index(xml.attribute("s"))));
        stored.setLength(0);
        for (int cell = xml.depth(); xml.nextInside(cell); ) {
            if (xml.name().equals("is")) {
                stored.setLength(0);
                stored.append(SharedStrings.richText(xml));
            } else if (xml.name().equals("v") && stored.isEmpty()) {
                xml.appendText(stored);
            }
        }
        String text = stored.toString().trim();
        if (text.isEmpty()) {
            return new byte[0];
        }
        return switch (type) {
            case "s" -> shared(index(text));
            case "", "n" -> NumberCell.text(text, kind, from1904).getBytes(UTF_8);
            case "b" -> (text.equals("0") || text.equals("false") ? "FALSE" : "TRUE").getBytes(UTF_8);
            case "d" -> isoDate(text, kind).getBytes(UTF_8);
            default -> text.getBytes(UTF_8);
        };
    }

    /** Some writers put midnight after a plain date, and a Z after a time that has no zone. */
    private static String isoDate(String text, CellFormats.Kind kind) {
        String local = text.replace("Z", "");
        return kind == CellFormats.Kind.DATE ? local.replaceFirst("T00:00:00(\\.0+)?$", "") : local;
    }

    private byte[] shared(int index) throws FormatException {
        if (!strings.has(index)) {
            throw xml.corrupt("refers to a missing string in row " + number);
        }
        return strings.utf8(index);
    }

    private void append(byte[] value, Cells row) throws FormatException {
        int needed = size + value.length;
        if (needed > SchemaReader.MAX_BYTES) {
            throw Refusals.tooLarge("row " + number + " is over 64 MiB");
        }
        if (needed > buffer.length) {
            int larger = Math.min(2 * needed, SchemaReader.MAX_BYTES);
            allowance.charge(2L * (larger - buffer.length));
            buffer = Arrays.copyOf(buffer, larger);
            row.moveTo(buffer);
        }
        System.arraycopy(value, 0, buffer, size, value.length);
        row.add(size, needed);
        size = needed;
    }
}
