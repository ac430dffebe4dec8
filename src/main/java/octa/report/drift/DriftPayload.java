package octa.report.drift;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import octa.drift.model.Departure;
import octa.drift.model.DriftScope;
import octa.drift.model.Severity;
import octa.run.Warning;
import octa.table.Skipped;
import org.jspecify.annotations.Nullable;

/** The answer of {@code schema_drift}, and of {@code -f json}. Its names and their order are a public contract. */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record DriftPayload(
        boolean hasDrift,
        List<Files> variants,
        List<String> driftingColumns,
        List<Skipped> skipped,
        List<Change> drift,
        @Nullable List<NamedType> unifiedSchema,
        int fileCount,
        int ignoredCount,
        int skippedCount,
        boolean complete,
        boolean truncated,
        List<Warning> warnings,
        int variantCount,
        int driftCount,
        DriftScope scope,
        @Nullable Log table,
        @Nullable List<OneTable> tables,
        @Nullable Integer tableCount) {
    /** The same fields, for one table of a scan per folder. */
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record OneTable(
            String path,
            boolean hasDrift,
            List<Files> variants,
            List<String> driftingColumns,
            List<Skipped> skipped,
            List<Change> drift,
            @Nullable List<NamedType> unifiedSchema,
            int fileCount,
            int ignoredCount,
            int skippedCount,
            boolean complete,
            boolean truncated,
            List<Warning> warnings,
            int variantCount,
            int driftCount,
            @Nullable Log table) {}

    /** A Delta or Iceberg table. */
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Log(String format, long version, int liveFiles) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Files(
            List<String> files,
            int fileCount,
            List<NamedType> columns,
            @Nullable String firstModified,
            @Nullable String lastModified,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Written format) {}

    /** Every way in which a variant's text files are written, the most common first. */
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Written(
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> encoding,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> byteOrderMark,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> delimiter,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> headerLine,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> decimalMark,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> dateFormat) {}

    public record NamedType(String name, String type) {}

    /** {@code files} is there only where the change may affect a part of a variant. */
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Change(
            String column,
            Departure.Kind kind,
            Severity severity,
            @Nullable String expected,
            @Nullable String found,
            List<Integer> variants,
            int fileCount,
            String example,
            @Nullable Misfit evidence,
            @Nullable String firstModified,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<String> files) {}

    public record Misfit(long line, String value) {}
}
