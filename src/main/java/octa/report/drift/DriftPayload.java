package octa.report.drift;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import octa.run.Warning;
import org.jspecify.annotations.Nullable;

/** The answer of {@code schema_drift}, and of {@code -f json}. Its names and their order are a public contract. */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record DriftPayload(
        boolean hasDrift,
        List<Files> variants,
        List<String> driftingColumns,
        List<SkippedFile> skipped,
        List<Change> drift,
        @Nullable List<NamedType> unifiedSchema,
        int fileCount,
        int ignoredCount,
        int skippedCount,
        boolean complete,
        boolean truncated,
        List<Warning> warnings,
        int variantCount,
        int driftCount) {
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Files(
            List<String> files,
            int fileCount,
            List<NamedType> columns,
            @Nullable String firstModified,
            @Nullable String lastModified) {}

    public record NamedType(String name, String type) {}

    public record SkippedFile(String file, String reason, String code) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Change(
            String column,
            String kind,
            String severity,
            @Nullable String expected,
            @Nullable String found,
            List<Integer> variants,
            int fileCount,
            String example,
            @Nullable Misfit evidence) {}

    public record Misfit(long line, String value) {}
}
