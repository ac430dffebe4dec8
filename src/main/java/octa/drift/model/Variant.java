package octa.drift.model;

import java.time.Instant;
import java.util.List;
import octa.schema.Schema;
import org.jspecify.annotations.Nullable;

/** The files that share one set of columns, in path order. A time is null if the storage gave none. */
public record Variant(
        List<String> files,
        Schema schema,
        @Nullable Instant firstModified,
        @Nullable Instant lastModified) {}
