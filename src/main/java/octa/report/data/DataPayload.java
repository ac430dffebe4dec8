package octa.report.data;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import octa.data.model.Cause;
import octa.data.model.ColumnChange;
import octa.data.model.Role;
import octa.data.model.SideRead;
import octa.data.model.SkippedPart;
import octa.data.model.TypeChange;
import octa.report.Cell;
import octa.run.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What {@code -f json} prints and the MCP tool returns. Each list of two has the old side first.
 *
 * @param tables only where tables were paired
 * @param truncated whether a list was cut; the counts never are
 */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record DataPayload(
        boolean sameData,
        boolean complete,
        String summary,
        List<Long> rowCounts,
        List<Long> onlyIn,
        List<Long> unknown,
        long changed,
        List<List<String>> columnsOnlyIn,
        List<String> differingColumns,
        List<ColumnChange> columns,
        List<@Nullable Cause> onlyInCause,
        List<TypeChange> types,
        @Nullable String suggestedKey,
        List<String> suggestedRenames,
        List<Example> examples,
        List<SkippedPart> skipped,
        List<Notice> warnings,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<PairedTable> tables,
        boolean truncated,
        DataScope scope) {
    /** {@code absentFrom} is the side that has no table of this path, and {@code rules} are given only if it has its own. */
    @RegisterForReflection
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record PairedTable(
            String path,
            boolean sameData,
            boolean complete,
            String summary,
            @Nullable Role absentFrom,
            List<Long> rowCounts,
            List<Long> onlyIn,
            List<Long> unknown,
            long changed,
            List<List<String>> columnsOnlyIn,
            List<String> differingColumns,
            List<ColumnChange> columns,
            List<@Nullable Cause> onlyInCause,
            List<TypeChange> types,
            @Nullable String suggestedKey,
            List<String> suggestedRenames,
            List<Example> examples,
            List<SkippedPart> skipped,
            List<Notice> warnings,
            List<SideRead> read,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            RulesPayload rules) {}

    public enum Kind {
        ONLY_IN,
        CHANGED;

        @JsonValue
        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** One of {@code line} and {@code row} is null. A changed row is the old one, and {@code counterpart} is the new. */
    @RegisterForReflection
    public record Example(
            Kind kind,
            Role side,
            String file,
            @Nullable Long line,
            @Nullable Long row,
            Map<String, Cell> values,
            List<Change> changes,
            @Nullable Counterpart counterpart) {}

    @RegisterForReflection
    public record Counterpart(
            String file, @Nullable Long line, @Nullable Long row) {}

    @RegisterForReflection
    public record Change(
            String column,
            @JsonProperty("old") @Nullable String older,
            @JsonProperty("new") @Nullable String newer) {}

    @RegisterForReflection
    public record Notice(String code, String message) {}

    @RegisterForReflection
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record DataScope(
            @JsonUnwrapped Scope common,
            List<String> locations,
            List<SideRead> read,
            @Nullable String rules,
            @JsonUnwrapped RulesPayload stated,
            List<String> nullValues,
            @Nullable String sheet,
            @Nullable String per,
            boolean plainFiles) {}
}
