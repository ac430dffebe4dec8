package octa.config;

import java.time.Duration;

/** The checked values of the {@code octa.*} keys. Their defaults are in {@code application.properties}. */
public record Settings(int maxFiles, int maxDepth, Mcp mcp, Network network) {
    public record Mcp(int rowLimit, int responseByteBudget, int cellByteCap, boolean readOnly) {}

    /** {@code timeout} is the longest silence from a server; {@code retries} does not count the first try. */
    public record Network(Duration timeout, int retries) {}
}
