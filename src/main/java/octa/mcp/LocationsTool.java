package octa.mcp;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkiverse.mcp.server.Tool;
import io.quarkiverse.mcp.server.ToolGuardrails;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.List;
import octa.error.OctaException;
import octa.storage.connection.Connections;
import octa.storage.model.AccessPolicy;

/** {@code list_locations}. */
@Singleton
final class LocationsTool {
    private static final String DESCRIPTION = """
            List what this server can reach: its local folders and its saved connections to buckets and servers. Call it \
            before guessing a location, or after a call was refused. If `sandbox` is true, only what lies inside `folders` \
            and each connection's `location` can be used. It reads no file, contacts no server and shows no secret.""";

    @RegisterForReflection
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Payload(
            boolean sandbox, boolean readOnly, List<String> folders, List<Saved> connections, String note) {}

    @RegisterForReflection
    public record Saved(String name, String kind, String location) {}

    private final Connections connections;
    private final Policy policy;

    LocationsTool(Connections connections, Policy policy) {
        this.connections = connections;
        this.policy = policy;
    }

    @Tool(
            name = "list_locations",
            description = DESCRIPTION,
            structuredContent = true,
            annotations =
                    @Tool.Annotations(
                            title = "List the locations in reach",
                            readOnlyHint = true,
                            destructiveHint = false,
                            idempotentHint = true,
                            openWorldHint = false))
    @ToolGuardrails(input = ArgumentCheck.class)
    Payload list() {
        if (!(policy.access() instanceof AccessPolicy.Sandbox sandbox)) {
            return new Payload(
                    false,
                    policy.readOnly(),
                    List.of(),
                    List.of(),
                    policy.reach() + " Relative paths start at " + Path.of("").toAbsolutePath() + ".");
        }
        try {
            return new Payload(
                    true,
                    policy.readOnly(),
                    sandbox.allowed().stream()
                            .map(folder -> "/" + folder.path())
                            .toList(),
                    connections.list().stream()
                            .map(saved -> new Saved(
                                    saved.name(),
                                    saved.kind(),
                                    connections.rootOf(saved).toString()))
                            .toList(),
                    policy.reach());
        } catch (OctaException e) {
            throw ToolCall.failure(e);
        }
    }
}
