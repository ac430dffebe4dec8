package octa.mcp;

import jakarta.inject.Singleton;
import java.io.InputStream;
import java.io.OutputStream;
import octa.config.Settings;
import octa.mcp.stdio.StdioTransport;
import octa.storage.model.AccessPolicy;

/** Runs the server until its input ends. */
@Singleton
public final class McpServer {
    private final StdioTransport transport;
    private final Policy policy;
    private final Settings settings;

    McpServer(StdioTransport transport, Policy policy, Settings settings) {
        this.transport = transport;
        this.policy = policy;
        this.settings = settings;
    }

    public void serve(AccessPolicy access, boolean readOnly, InputStream in, OutputStream out) {
        policy.set(access, readOnly || settings.mcp().readOnly());
        transport.serve(in, out);
    }
}
