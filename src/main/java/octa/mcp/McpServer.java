package octa.mcp;

import io.quarkiverse.mcp.server.stdio.runtime.StdioMcpMessageHandler;
import jakarta.inject.Singleton;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import octa.config.Settings;
import octa.storage.model.AccessPolicy;

/** Runs the server until its input ends. */
@Singleton
public final class McpServer {
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final StdioMcpMessageHandler handler;
    private final Policy policy;
    private final Settings settings;

    McpServer(StdioMcpMessageHandler handler, Policy policy, Settings settings) {
        this.handler = handler;
        this.policy = policy;
        this.settings = settings;
    }

    public void serve(AccessPolicy access, boolean readOnly, InputStream in, OutputStream out) {
        policy.set(access, readOnly || settings.mcp().readOnly());
        var replies = new Replies(out);
        var inbox = new Inbox();
        // The extension takes its input from System.in, and from nowhere else.
        System.setIn(inbox);
        handler.initialize(replies);
        new Gate(inbox, replies).pass(in);
        replies.awaitAll(GRACE);
    }
}
