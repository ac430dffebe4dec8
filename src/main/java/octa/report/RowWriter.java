package octa.report;

import java.util.List;
import java.util.function.UnaryOperator;

/** Writes rows as they come, in one of the formats that have a line for each. */
public sealed interface RowWriter {
    void row(List<Cell> cells);

    /** Writes the header at once, where the format has one. */
    static RowWriter start(OutputFormat format, List<String> columns, Output out) {
        if (format == OutputFormat.JSONL) {
            return new JsonLines(columns.stream().map(JsonText::quote).toList(), out);
        }
        RowWriter writer = switch (format) {
            case TSV -> new Delimited('\t', "\n", RowWriter::tsv, out);
            case CSV -> new Delimited(',', "\r\n", RowWriter::csv, out);
            default -> throw new IllegalArgumentException(format + " has no line for each row");
        };
        writer.row(columns.stream().map(Cell::of).toList());
        return writer;
    }

    private static String tsv(String text) {
        return text.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\r", "\\r")
                .replace("\n", "\\n");
    }

    /** A spreadsheet would run text that starts like a formula. */
    private static String csv(String text) {
        String inert = !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
        boolean quoted = inert.indexOf(',') >= 0
                || inert.indexOf('"') >= 0
                || inert.indexOf('\n') >= 0
                || inert.indexOf('\r') >= 0;
        return quoted ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }

    record Delimited(char delimiter, String lineEnd, UnaryOperator<String> escape, Output out) implements RowWriter {
        @Override
        public void row(List<Cell> cells) {
            for (int i = 0; i < cells.size(); i++) {
                if (i > 0) {
                    out.write(delimiter);
                }
                switch (cells.get(i)) {
                    case Cell.Text text -> out.data(text.value() == null ? "" : escape.apply(text.value()));
                    case Cell.Whole number -> out.write(Long.toString(number.value()));
                }
            }
            out.write(lineEnd);
        }
    }

    record JsonLines(List<String> quotedColumns, Output out) implements RowWriter {
        @Override
        public void row(List<Cell> cells) {
            for (int i = 0; i < cells.size(); i++) {
                out.write(i == 0 ? '{' : ',');
                out.data(quotedColumns.get(i));
                out.write(':');
                out.data(JsonText.of(cells.get(i)));
            }
            out.line("}");
        }
    }
}
