package octa.report.drift;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.OptionalInt;
import octa.drift.model.Departure;
import octa.drift.model.DriftRequest;
import octa.drift.model.DriftResult;
import octa.error.OctaException;
import octa.format.FileSchema;
import octa.report.Budget;
import octa.report.Cell;
import octa.report.Destination;
import octa.report.OutputFormat;
import octa.report.RowWriter;
import octa.report.duckdb.DuckDbQuery;
import org.jspecify.annotations.Nullable;

/** Writes a drift result in one format. */
public final class DriftReport {
    public static final List<OutputFormat> FORMATS = OutputFormat.commonAnd(OutputFormat.DUCKDB);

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

    /** Fails for a format that does not suit the request. Call it before the scan. */
    public static void check(OutputFormat format, DriftRequest request) {
        if (format == OutputFormat.DUCKDB && request.files().per() != null) {
            throw new OctaException(
                    "--format duckdb loads one table, so it cannot be used with --per; scan that table's folder");
        }
    }

    /** {@code limit} is empty if none was given; 0 is no cap. */
    public static void write(DriftResult result, OptionalInt limit, Destination to) {
        int cap = DriftAnswer.cap(limit.orElse(0));
        List<Departure> entries = Budget.first(cap, result.whole().drift());
        switch (to.format()) {
            case TABLE, HTML, JUNIT ->
                new DriftDocument(result, limit).document().write(to);
            case JSON -> to.writeJson(DriftAnswer.whole(result, limit.orElse(0)));
            case JSONL -> entries.forEach(entry -> to.writeJson(line(entry)));
            case TSV, CSV -> {
                RowWriter rows = RowWriter.start(to.format(), COLUMNS, to.out());
                entries.forEach(entry -> rows.row(cells(entry)));
            }
            case DUCKDB -> DuckDbQuery.write(result, to.out());
            case PATHS, PATHS0, PARQUET -> throw new IllegalArgumentException("not one of FORMATS: " + to.format());
        }
    }

    private static Line line(Departure entry) {
        FileSchema.Evidence evidence = entry.evidence();
        return new Line(
                entry.severity().id(),
                entry.kind().id(),
                entry.column(),
                entry.expected(),
                entry.found(),
                entry.fileCount(),
                entry.example(),
                evidence == null ? null : new DriftPayload.Misfit(evidence.line(), evidence.value()));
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
