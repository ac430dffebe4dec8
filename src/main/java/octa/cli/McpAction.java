package octa.cli;

import jakarta.inject.Provider;
import java.util.ArrayList;
import java.util.List;
import octa.cli.terminal.StandardStreams;
import octa.config.Environment;
import octa.error.OctaException;
import octa.mcp.McpServer;
import octa.storage.model.AccessPolicy;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "--mcp",
        header = "Serve the tools to an agent.",
        description = "Speak MCP on stdin and stdout until stdin closes.",
        footer = "octa --mcp --mcp-read-only --mcp-sandbox --mcp-allow ~/data")
final class McpAction extends Action {
    @Option(names = "--mcp-read-only", description = "Hide and refuse every tool that writes.")
    boolean readOnly;

    @Option(names = "--mcp-sandbox", description = "Reach only saved connections, and local folders under --mcp-allow.")
    boolean sandbox;

    @Option(
            names = "--mcp-allow",
            paramLabel = "DIR",
            description = "A local folder that the sandbox admits. Repeatable.")
    List<String> allowed = new ArrayList<>();

    /** The help makes every action too, and must not pay for the server. */
    private final Provider<McpServer> server;

    private final Environment environment;
    private final StandardStreams streams;

    McpAction(Provider<McpServer> server, Environment environment, StandardStreams streams) {
        this.server = server;
        this.environment = environment;
        this.streams = streams;
    }

    @Override
    Exit run() {
        noOperands();
        if (!sandbox && !allowed.isEmpty()) {
            throw new OctaException("--mcp-allow needs --mcp-sandbox; without it, every local folder is reached");
        }
        AccessPolicy access = sandbox ? AccessPolicy.Sandbox.allowing(allowed, environment) : new AccessPolicy.Mcp();
        server.get().serve(access, readOnly, streams.in(), streams.out());
        return Exit.OK;
    }
}
