package octa.manifest.snapshot;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.quarkus.runtime.annotations.RegisterForReflection;
import org.jspecify.annotations.Nullable;

/** A line after the header: a file, a link, or the closing count. A field is null if the line lacks it. */
@RegisterForReflection
record SnapshotLine(
        @Nullable String path,
        @JsonProperty("path_base64") @Nullable String pathBase64,
        @Nullable Long size,
        @Nullable String modified,
        @Nullable String blake3,
        @Nullable String link,
        @JsonProperty("file_count") @Nullable Long fileCount) {}
