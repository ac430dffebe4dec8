package octa.manifest.snapshot;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot's first line: where and when it was taken, and with which options. A field is null if the line lacks it.
 *
 * @param links the link mode, unless it was {@code follow}
 * @param ownPath where the snapshot was written, if that was inside its folder
 */
@RegisterForReflection
record SnapshotHeader(
        @Nullable String location,
        @Nullable String created,
        @Nullable List<String> include,
        @Nullable List<String> exclude,
        @Nullable String links,
        @JsonProperty("own_path") @Nullable String ownPath) {
    /** The version that is written. Version 1 has no lines for links. */
    static final int NEWEST_VERSION = 2;
}
