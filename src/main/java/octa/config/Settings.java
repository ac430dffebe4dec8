package octa.config;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithName;
import java.time.Duration;

/** The {@code octa.*} keys. Each has a default in {@code application.properties}, and a rule in {@link SettingRules}. */
@ConfigMapping(prefix = "octa")
public interface Settings {
    @WithName("compare.max-files")
    int maxFiles();

    @WithName("drift.max-depth")
    int maxDepth();

    Mcp mcp();

    Network network();

    interface Mcp {
        int rowLimit();

        int responseByteBudget();

        int cellByteCap();

        boolean readOnly();
    }

    interface Network {
        /** The longest silence from a server. */
        Duration timeout();

        /** Does not count the first try. */
        int retries();

        /** How long to wait for a server that has answered before, and now does not or throttles. */
        Duration patience();
    }
}
