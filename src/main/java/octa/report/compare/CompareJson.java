package octa.report.compare;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import octa.compare.model.Comparison;
import octa.compare.model.Row;
import octa.report.Budget;
import octa.report.Cell;
import octa.report.Destination;
import octa.run.Warning;

/** The payload, with its rows written as they come, so that a million of them are never held. */
final class CompareJson implements CompareReport {
    private final Destination to;
    private final JsonGenerator json;
    private CompareColumns columns = new CompareColumns(List.of());
    private long count;

    CompareJson(Destination to) {
        this.to = to;
        this.json = to.jsonGenerator();
    }

    @Override
    public void start(List<String> labels) {
        columns = new CompareColumns(labels);
        try {
            json.writeStartObject();
            json.writeObjectField("schema", columns.definitions());
            json.writeArrayFieldStart("rows");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void row(Row row) {
        count++;
        try {
            json.writeStartArray();
            for (Cell cell : columns.cells(row)) {
                switch (cell) {
                    case Cell.Text text -> json.writeString(text.value());
                    case Cell.Whole number -> json.writeNumber(number.value());
                }
            }
            json.writeEndArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish(Comparison result, List<Warning> warnings) {
        var rows =
                new ComparePayload.Rows(List.of(), count, false, result.extent().nextAfter());
        ObjectNode rest = to.json().get().valueToTree(ComparePayload.of(result, rows, warnings, Budget.NO_CAP));
        rest.remove(List.of("schema", "rows"));
        try (json) {
            json.writeEndArray();
            for (Map.Entry<String, JsonNode> field : rest.properties()) {
                json.writeObjectField(field.getKey(), field.getValue());
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        to.out().write('\n');
    }
}
