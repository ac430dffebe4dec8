package octa.mcp;

import io.quarkiverse.mcp.server.FilterContext;
import io.quarkiverse.mcp.server.ToolFilter;
import io.quarkiverse.mcp.server.ToolManager;
import jakarta.inject.Singleton;
import java.util.List;
import octa.storage.model.AccessPolicy;

/** What this server may reach and do. Until it is set, that is nothing. */
@Singleton
final class Policy implements ToolFilter {
    private volatile AccessPolicy access = new AccessPolicy.Sandbox(List.of());
    private volatile boolean readOnly = true;

    void set(AccessPolicy access, boolean readOnly) {
        this.access = access;
        this.readOnly = readOnly;
    }

    AccessPolicy access() {
        return access;
    }

    boolean readOnly() {
        return readOnly;
    }

    /** Which locations a call may name, as a sentence for the agent. */
    String reach() {
        return access instanceof AccessPolicy.Sandbox
                ? "Only the folders and saved connections that list_locations names are in reach."
                : "Any local path is in reach, and s3://, az://, gs://, sftp://, postgresql:// and mysql:// locations with the server's own credentials.";
    }

    /** A read-only server keeps only the tools that declare themselves read-only. */
    @Override
    public boolean test(ToolManager.ToolInfo tool, FilterContext context) {
        return !readOnly
                || tool.annotations()
                        .map(ToolManager.ToolAnnotations::readOnlyHint)
                        .orElse(false);
    }
}
