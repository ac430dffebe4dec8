package octa.report.compare;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.report.Budget;
import octa.report.Cell;
import octa.report.JsonText;
import octa.report.Output;
import octa.run.Warning;

/** The payload, with its rows written as they come, so that a million of them are never held as text. */
final class CompareJson implements CompareReport {
    private static final String ROWS = ",\"rows\":[";

    private final Output out;
    private CompareColumns columns = new CompareColumns(List.of());
    private long count;

    CompareJson(Output out) {
        this.out = out;
    }

    @Override
    public void start(List<String> labels) {
        columns = new CompareColumns(labels);
        out.data(columns.definitions().stream()
                .map(JsonText::payload)
                .collect(Collectors.joining(",", "{\"schema\":[", "]" + ROWS)));
    }

    @Override
    public void row(Row row) {
        var cells = new StringJoiner(",", count++ == 0 ? "[" : ",[", "]");
        for (Cell cell : columns.cells(row)) {
            cells.add(JsonText.of(cell));
        }
        out.data(cells.toString());
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        String payload = JsonText.payload(
                ComparePayload.of(result, new ComparePayload.Rows(List.of(), count, false), warnings, Budget.NO_CAP));
        // A quote inside a label is escaped, so the first match is the field itself.
        out.data(payload.substring(payload.indexOf(ROWS) + ROWS.length()));
        out.write('\n');
    }
}
