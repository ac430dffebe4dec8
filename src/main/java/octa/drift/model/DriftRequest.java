package octa.drift.model;

import octa.format.TextSettings;
import octa.storage.filter.Filter;
import org.jspecify.annotations.Nullable;

/**
 * One scan, as the CLI or MCP asks for it.
 *
 * @param readAs an extension, for files that have no known one
 * @param jobs files read at once; 0 suits the storage
 */
public record DriftRequest(
        String path,
        boolean recursive,
        boolean ignoreCase,
        Filter filter,
        @Nullable String baseline,
        @Nullable String readAs,
        TextSettings text,
        int jobs) {}
