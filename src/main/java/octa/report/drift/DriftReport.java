package octa.report.drift;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import octa.drift.model.Departure;
import octa.drift.model.DriftResult;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.report.Cell;
import octa.report.JsonText;
import octa.report.Output;
import octa.report.OutputFormat;
import octa.report.RowWriter;
import octa.report.Style;
import org.jspecify.annotations.Nullable;

/** Writes a drift result in one format. */
public final class DriftReport {
    private static final List<String> COLUMNS =
            List.of("severity", "kind", "column", "expected", "found", "file_count", "example", "evidence");

    /** In JSON Lines the evidence stays an object. */
    @RegisterForReflection
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record Line(
            String severity,
            String kind,
            String column,
            @Nullable String expected,
            @Nullable String found,
            int fileCount,
            String example,
            DriftPayload.@Nullable Misfit evidence) {}

    private DriftReport() {}

    /** Fails at once for a format that drift does not have. {@code limit} is empty if none was given; 0 is no cap. */
    public static Consumer<DriftResult> of(OutputFormat format, OptionalInt limit, Output out, Style style) {
        int cap = DriftAnswer.cap(limit.orElse(0));
        return switch (format) {
            case TABLE -> result -> new DriftTable(result, limit, out, style).print();
            case HTML -> result -> DriftPage.write(result, cap, out);
            case JSON -> result -> json(DriftAnswer.whole(result, limit.orElse(0)), out);
            case JSONL -> result -> result.drift().stream().limit(cap).forEach(entry -> json(line(entry), out));
            case TSV, CSV ->
                result -> {
                    RowWriter rows = RowWriter.start(format, COLUMNS, out);
                    result.drift().stream().limit(cap).forEach(entry -> rows.row(cells(entry)));
                };
            case PATHS, PATHS0, JUNIT ->
                throw new OctaException(
                        "--format " + format + " is for --compare-folders; -f json lists each variant's files");
        };
    }

    private static void json(Record value, Output out) {
        out.data(JsonText.payload(value));
        out.write('\n');
    }

    private static Line line(Departure entry) {
        return new Line(
                entry.severity().id(),
                entry.kind().id(),
                entry.column(),
                entry.expected(),
                entry.found(),
                entry.fileCount(),
                entry.example(),
                DriftAnswer.misfit(entry.evidence(), UnaryOperator.identity()));
    }

    private static List<Cell> cells(Departure entry) {
        FileSchema.Evidence evidence = entry.evidence();
        return List.of(
                Cell.of(entry.severity().id()),
                Cell.of(entry.kind().id()),
                Cell.of(entry.column()),
                Cell.of(entry.expected()),
                Cell.of(entry.found()),
                Cell.of(entry.fileCount()),
                Cell.of(entry.example()),
                Cell.of(evidence == null ? null : "line " + evidence.line() + ": " + evidence.value()));
    }
}
