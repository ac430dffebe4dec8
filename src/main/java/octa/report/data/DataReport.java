package octa.report.data;

import java.util.List;
import java.util.OptionalInt;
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

    private static final List<String> COLUMNS =
            List.of("kind", "side", "file", "number", "values", "column", "old", "new");

    private DataReport() {}

    /** {@code limit} is empty if none was given; 0 is no cap. */
    public static void write(DataResult result, OptionalInt limit, Destination to) {
        List<ExampleRow> examples = result.whole().rows().examples();
        switch (to.format()) {
            case TABLE, HTML, JUNIT ->
                new DataDocument(result, limit).document().write(to);
            case JSON -> to.writeJson(DataAnswer.whole(result));
            case JSONL -> examples.forEach(row -> to.writeJson(DataAnswer.example(row, UnaryOperator.identity())));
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
