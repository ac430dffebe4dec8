package octa.compare.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import octa.run.Scope;
import octa.storage.listing.LinkMode;
import org.jspecify.annotations.Nullable;

/**
 * Everything that narrowed or weakened a comparison, under the names of the MCP arguments. It is the payload's {@code scope}.
 *
 * @param links the mode that applied, which may be a snapshot's
 * @param maxFiles null if there was no limit
 * @param files how many paths the comparison was limited to; null if it was given no list
 * @param journal the file whose rows were trusted, if any
 */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record CompareScope(
        @JsonUnwrapped Scope common,
        boolean recursive,
        boolean oneWay,
        LinkMode links,
        boolean useChecksums,
        boolean noDownload,
        boolean unlimited,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long maxFiles,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long files,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String after,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String journal) {}
