package octa.data.model;

import io.quarkus.runtime.annotations.RegisterForReflection;
import octa.table.Skipped;

/** One side's {@link Skipped} file, or a piece of a file. */
@RegisterForReflection
public record SkippedPart(Role side, String file, String code, String reason, boolean harmless) {
    public SkippedPart(Role side, Skipped skipped) {
        this(side, skipped.file(), skipped.code(), skipped.reason(), skipped.harmless());
    }
}
