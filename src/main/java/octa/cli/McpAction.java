package octa.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.ArrayList;
import java.util.List;
import octa.config.Environment;
import octa.error.OctaException;
import octa.mcp.McpServer;
import octa.storage.model.AccessPolicy;
import picocli.CommandLine.Option;

/** {@code --mcp}. */
final class McpAction implements Action {
    @Option(names = "--mcp", description = "Speak MCP on stdin and stdout until stdin closes.")
    boolean chosen;

    @Option(names = "--mcp-read-only", description = "Hide and refuse every tool that writes.")
    boolean readOnly;

    @Option(names = "--mcp-sandbox", description = "Reach only saved connections, and local folders under --mcp-allow.")
    boolean sandbox;

    @Option(
            names = "--mcp-allow",
            paramLabel = "DIR",
            description = "A local folder that the sandbox admits. Repeatable.")
    List<String> allowed = new ArrayList<>();

    @Override
    public Topic topic() {
        return new Topic(
                "Serve the tools to an agent",
                List.of("--mcp [--mcp-read-only] [--mcp-sandbox [--mcp-allow DIR]...]"),
                "--mcp --mcp-read-only --mcp-sandbox --mcp-allow ~/data",
                List.of());
    }

    @Override
    public Exit run(Call call) {
        call.noOperands();
        if (!sandbox && !allowed.isEmpty()) {
            throw new OctaException("--mcp-allow needs --mcp-sandbox; without it, every local folder is reached");
        }
        AccessPolicy access = sandbox
                ? AccessPolicy.Sandbox.allowing(allowed, call.beans().get(Environment.class))
                : new AccessPolicy.Mcp();
        call.beans().get(McpServer.class).serve(access, readOnly, System.in, new FileOutputStream(FileDescriptor.out));
        return Exit.OK;
    }
}
