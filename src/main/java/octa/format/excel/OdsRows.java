package octa.format.excel;

import java.io.IOException;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import octa.format.FormatException;
import octa.format.SchemaReader;
import octa.format.excel.CellFormats.Kind;
import octa.format.support.Refusals;
import octa.format.text.Cells;

/** The rows of one sheet of an .ods file, which writes equal neighbouring cells and rows once, with a count. */
final class OdsRows implements Spreadsheet.Rows {
    /** A few bytes can stand for any number of cells. */
    private static final long MAX_REPEATED_CELLS = 50_000_000;

    private static final double DAY_SECONDS = 86_400;

    private record Cell(int column, int count, String type, String value) {}

    private final Xml xml;
    private final int sheetDepth;
    private final boolean elapsedTimes;
    private final RowBuilder builder;
    private final List<Cell> cells = new ArrayList<>();
    private long number;
    private long repeats;
    private long repeatedCells;
    private boolean ended;
    /** Of the last cell. */
    private int paragraphs;

    /** {@code xml} is at the sheet's start. {@code elapsedTimes} says that some style counts hours past 24. */
    OdsRows(Xml xml, boolean elapsedTimes, RowBuilder builder) {
        this.xml = xml;
        this.sheetDepth = xml.depth();
        this.elapsedTimes = elapsedTimes;
        this.builder = builder;
    }

    @Override
    public boolean next(Cells row) throws IOException {
        while (repeats == 0) {
            ended = ended || !xml.nextInside(sheetDepth);
            if (ended) {
                return false;
            }
            if (xml.name().equals("table-row")) {
                readRow();
            }
        }
        repeats--;
        builder.start(row, ++number);
        for (Cell cell : cells) {
            for (int i = 0; i < cell.count(); i++) {
                add(cell.column() + i, cell.type(), cell.value());
            }
        }
        return true;
    }

    private void readRow() throws IOException {
        int count = count("number-rows-repeated");
        cells.clear();
        long column = 0;
        long size = 0;
        for (int depth = xml.depth(); xml.nextInside(depth); ) {
            int width = count("number-columns-repeated");
            String type = xml.attribute("value-type");
            boolean formula = !xml.attribute("formula").isEmpty();
            String value = value(type);
            // A formula whose value is the empty string has no type, but it has a paragraph.
            boolean unsaved = formula && type.isEmpty() && paragraphs == 0;
            if (!value.isEmpty() || unsaved) {
                if (column + width > RowBuilder.MAX_COLUMNS) {
                    throw xml.corrupt("has a cell out of place in row " + (number + 1));
                }
                cells.add(new Cell((int) column, width, type, value));
                repeatedCells += (long) width * count - 1;
                size += value.length();
            }
            if (repeatedCells > MAX_REPEATED_CELLS || size > SchemaReader.MAX_BYTES / 2) {
                throw Refusals.tooLarge("row " + (number + 1) + " stands for too many cells, or too much text");
            }
            column += width;
        }
        xml.requireWholeText(builder.isExact());
        repeats = cells.isEmpty() ? 0 : count;
        number += count - repeats;
    }

    private int count(String attribute) {
        return Math.max(1, Xml.index(xml.attribute(attribute)));
    }

    /** Reads to the end of the cell. Its own paragraphs are its text, and those of a note or a drawing are not. */
    private String value(String type) throws IOException {
        String stored = xml.attribute(
                switch (type) {
                    case "date", "time", "boolean", "string" -> type + "-value";
                    default -> "value";
                });
        var text = new StringBuilder();
        paragraphs = 0;
        for (int depth = xml.depth(); xml.nextInside(depth); ) {
            if (xml.depth() == depth + 1 && xml.name().equals("p")) {
                text.append(paragraphs++ > 0 && text.length() < Xml.MAX_TEXT ? "\n" : "");
                xml.appendText(text, this::whiteSpace);
            }
        }
        return stored.isEmpty() ? text.toString() : stored;
    }

    private String whiteSpace() {
        return switch (xml.name()) {
            case "s" -> " ".repeat(Math.min(count("c"), Xml.MAX_TEXT + 1));
            case "tab" -> "\t";
            case "line-break" -> "\n";
            default -> "";
        };
    }

    private void add(int column, String type, String value) throws FormatException {
        if (value.isEmpty()) {
            builder.formulaWithoutValue();
            return;
        }
        switch (type) {
            case "float", "percentage", "currency" -> builder.number(column, value, Kind.NUMBER, false);
            case "boolean" -> builder.bool(column, value.equals("true"));
            case "date" -> builder.text(column, value.replace('T', ' '));
            case "time" -> time(column, value);
            default -> builder.text(column, value);
        }
    }

    private void time(int column, String value) throws FormatException {
        try {
            Duration time = Duration.parse(value);
            double days = (time.toSeconds() + time.toNanosPart() / 1e9) / DAY_SECONDS;
            Kind kind = elapsedTimes || days < 0 || days >= 1 ? Kind.ELAPSED : Kind.TIME;
            builder.number(column, Double.toString(days), kind, false);
        } catch (DateTimeParseException _) {
            builder.text(column, value);
        }
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }
}
