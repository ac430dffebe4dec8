package octa.report.data;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import octa.data.model.DataResult;
import octa.data.model.ExampleRow;
import octa.report.Cell;
import octa.report.Destination;
import octa.report.OutputFormat;
import octa.report.RowWriter;

/** Writes the result of a comparison of data in one format. */
public final class DataReport {
    public static final List<OutputFormat> FORMATS = OutputFormat.commonAnd();

    /** A browser must lay out every one of them. */
    public static final int ROWS_ON_A_PAGE = 1000;

    private static final List<String> COLUMNS =
            List.of("kind", "side", "file", "number", "values", "column", "old", "new");

    private DataReport() {}

    /** Whether a format gets every row that differs, unless a limit is named. */
    public static boolean takesAllRows(OutputFormat format, boolean isFile) {
        return switch (format) {
            case TSV, CSV, JSONL, PARQUET -> true;
            case JSON, HTML -> isFile;
            default -> false;
        };
    }

    /** Gives at most so many rows. {@code limited} if the user named that number, in a call with these {@code arguments}. */
    public static void write(DataResult result, int most, boolean limited, List<String> arguments, Destination to) {
        List<ExampleRow> examples = result.whole().rows().examples(most);
        switch (to.format()) {
            case TABLE, HTML, JUNIT ->
                new DataDocument(result, most, limited, new DataAdvice(result, arguments))
                        .document()
                        .write(to);
            case JSON -> to.writeJson(DataAnswer.streamed(result, most));
            case JSONL -> examples.forEach(row -> to.writeJson(DataAnswer.example(row, UnaryOperator.identity())));
            case PARQUET -> new DifferenceTable().write(result, most, to.out());
            case TSV, CSV -> {
                RowWriter lines = RowWriter.start(to.format(), COLUMNS, to.out());
                examples.forEach(row -> writeLines(row, lines, to));
            }
            default -> throw new IllegalArgumentException("not one of FORMATS: " + to.format());
        }
    }

    /** A changed row takes a line for each cell that changed. */
    private static void writeLines(ExampleRow row, RowWriter lines, Destination to) {
        DataPayload.Example example = DataAnswer.example(row, UnaryOperator.identity());
        List<Cell> start = List.of(
                Cell.of(example.kind().id()),
                Cell.of(row.side().id()),
                Cell.of(example.file()),
                Cell.of(row.position().number()),
                Cell.of(to.json().get().valueToTree(row.values()).toString()));
        Stream<List<Cell>> ends = row.changes().isEmpty()
                ? Stream.of(List.of(Cell.NULL, Cell.NULL, Cell.NULL))
                : row.changes().stream()
                        .map(edit -> List.of(Cell.of(edit.column()), Cell.of(edit.older()), Cell.of(edit.newer())));
        ends.forEach(
                end -> lines.row(Stream.concat(start.stream(), end.stream()).toList()));
    }
}
