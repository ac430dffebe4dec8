package octa.manifest.snapshot;

import java.util.List;
import octa.storage.listing.LinkMode;

/** What the CLI and MCP ask of {@link SnapshotTaker}. A {@code jobs} of 0 suits the storage. */
public record SnapshotRequest(
        String folder,
        String output,
        boolean overwrite,
        List<String> include,
        List<String> exclude,
        LinkMode links,
        int jobs) {}
