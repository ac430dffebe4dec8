package octa.mcp.stdio;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkiverse.mcp.server.stdio.runtime.StdioMcpMessageHandler;
import jakarta.inject.Singleton;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** Connects the extension to the process's streams, through the guard. */
@Singleton
public final class StdioTransport {
    /** How long the end of input waits for calls to answer, and for a client that is not reading. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final StdioMcpMessageHandler handler;
    private final ObjectMapper json;

    StdioTransport(StdioMcpMessageHandler handler, ObjectMapper json) {
        this.handler = handler;
        this.json = json;
    }

    /** Returns after the end of the input. */
    public void serve(InputStream in, OutputStream out) {
        var outbox = new Outbox(out);
        var replies = new Replies(outbox, json);
        var inbox = new Inbox();
        // The extension takes its input from System.in, and from nowhere else.
        System.setIn(inbox);
        handler.initialize(replies);
        try {
            new Gate(inbox, replies, json).pass(in);
            replies.awaitAll(GRACE);
            outbox.drain(GRACE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
