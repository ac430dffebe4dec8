package octa.report.compare;

import java.util.List;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.report.Output;
import octa.report.OutputFormat;
import octa.report.RowWriter;
import octa.run.Warning;
import org.jspecify.annotations.Nullable;

/** A comparison as tsv, csv or jsonl. */
final class CompareLines implements CompareReport {
    private final OutputFormat format;
    private final Output out;
    private CompareColumns columns = new CompareColumns(List.of());
    private @Nullable RowWriter writer;

    CompareLines(OutputFormat format, Output out) {
        this.format = format;
        this.out = out;
    }

    @Override
    public void start(List<String> labels) {
        columns = new CompareColumns(labels);
    }

    @Override
    public void row(Row row) {
        started().row(columns.cells(row));
    }

    @Override
    public void idle() {
        out.flush();
    }

    /** A header alone would read as "no rows", so a run that stopped before its first row prints nothing. */
    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        if (result.extent().stop() == null) {
            RowWriter _ = started();
        }
    }

    /** Writes the header on first use. */
    private RowWriter started() {
        if (writer == null) {
            writer = RowWriter.start(
                    format,
                    columns.definitions().stream()
                            .map(CompareColumns.Definition::name)
                            .toList(),
                    out);
        }
        return writer;
    }
}
