package octa.drift.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import octa.format.TextSettings;
import octa.run.Scope;
import org.jspecify.annotations.Nullable;

/** What a scan covered, and the options that it ran with, under their MCP names. One that was not given is left out. */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record DriftScope(
        @JsonUnwrapped Scope common,
        boolean recursive,
        boolean ignoreCase,
        boolean plainFiles,
        boolean strictFormat,
        boolean header,
        List<String> nullValues,
        @JsonInclude(Include.NON_NULL) DriftRequest.@Nullable Per per,
        @JsonInclude(Include.NON_NULL) @Nullable String baseline,
        @JsonInclude(Include.NON_NULL) @Nullable FailOn failOn,
        @JsonInclude(Include.NON_NULL) @Nullable String readAs,
        @JsonInclude(Include.NON_NULL) @Nullable String delimiter,
        @JsonInclude(Include.NON_NULL) @Nullable String encoding,
        @JsonInclude(Include.NON_NULL) @Nullable Integer headerRow,
        @JsonInclude(Include.NON_NULL) @Nullable Integer footerRows,
        @JsonInclude(Include.NON_NULL) @Nullable String sheet,
        @JsonInclude(Include.NON_NULL) @Nullable String quote,
        @JsonInclude(Include.NON_NULL) @Nullable String escape,
        @JsonInclude(Include.NON_NULL) @Nullable String comment) {
    /** {@code baseline} is its full location. */
    public static DriftScope of(Scope common, DriftRequest request, @Nullable String baseline) {
        TextSettings text = request.text();
        DriftRequest.Checks checks = request.checks();
        return new DriftScope(
                common,
                request.files().recursive(),
                checks.ignoreCase(),
                request.files().plainFiles(),
                checks.strictFormat(),
                text.header(),
                text.nullValues(),
                request.files().per(),
                baseline,
                checks.failOn() == FailOn.ANY ? null : checks.failOn(),
                request.readAs(),
                mark(text.delimiter()),
                text.encoding() == null ? null : text.encoding().name(),
                text.headerRow(),
                text.footerRows(),
                text.sheet(),
                mark(text.quote()),
                mark(text.escape()),
                mark(text.comment()));
    }

    /** True if the change is bad enough to fail the check. */
    public boolean fails(Departure change) {
        return failOn == null || failOn.fails(change);
    }

    private static @Nullable String mark(@Nullable Character mark) {
        return mark == null ? null : mark == TextSettings.NONE ? "none" : mark.toString();
    }
}
