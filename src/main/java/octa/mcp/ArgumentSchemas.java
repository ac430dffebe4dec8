package octa.mcp;

import io.quarkiverse.mcp.server.GlobalInputSchemaGenerator;
import io.quarkiverse.mcp.server.ToolManager;
import io.quarkiverse.mcp.server.runtime.DefaultSchemaGenerator;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Singleton;

/** Fits the description of each argument that names a location to what this server can reach. */
@Singleton
final class ArgumentSchemas implements GlobalInputSchemaGenerator {
    /** Stands in a {@code @ToolArg} description for the sentence that {@link Policy#reach} gives. */
    static final String REACH = "<reach>";

    private final DefaultSchemaGenerator standard;
    private final Policy policy;

    ArgumentSchemas(DefaultSchemaGenerator standard, Policy policy) {
        this.standard = standard;
        this.policy = policy;
    }

    @Override
    public InputSchema generate(ToolManager.ToolInfo tool) {
        return new Described(standard.generate(tool).asJson().replace(REACH, policy.reach()));
    }

    private record Described(String asJson) implements InputSchema {
        @Override
        public JsonObject value() {
            return new JsonObject(asJson);
        }
    }
}
