package octa.data.model;

import io.quarkus.runtime.annotations.RegisterForReflection;
import octa.table.Skipped;
import org.jspecify.annotations.Nullable;

/** One side's {@link Skipped} file, or a piece of a file. {@code side} is null for what concerns both sides of a table. */
@RegisterForReflection
public record SkippedPart(@Nullable Role side, String file, String code, String reason, boolean harmless) {
    public SkippedPart(Role side, Skipped skipped) {
        this(side, skipped.file(), skipped.code(), skipped.reason(), skipped.harmless());
    }
}
