package octa.report.compare;

import java.util.List;
import java.util.function.Consumer;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.report.Output;
import octa.report.OutputFormat;
import octa.report.RowWriter;
import octa.run.Warning;

/** A comparison as tsv, csv or jsonl. */
final class CompareLines implements CompareReport {
    private final OutputFormat format;
    private final Output out;
    private Consumer<Row> lines = _ -> {};

    CompareLines(OutputFormat format, Output out) {
        this.format = format;
        this.out = out;
    }

    @Override
    public void start(List<String> labels) {
        var columns = new CompareColumns(labels);
        RowWriter writer = RowWriter.start(
                format,
                columns.definitions().stream()
                        .map(CompareColumns.Definition::name)
                        .toList(),
                out);
        lines = row -> writer.row(columns.cells(row));
    }

    @Override
    public void row(Row row) {
        lines.accept(row);
    }

    @Override
    public void idle() {
        out.flush();
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {}
}
