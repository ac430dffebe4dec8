package octa.config;

import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.time.Duration;

/** Maps the settings from the same sources as the application, for tests that do not start Quarkus. */
public final class TestSettings {
    private TestSettings() {}

    public static Settings load(Environment environment) {
        return new SmallRyeConfigBuilder()
                .withSources(QuarkusSources.builtIn())
                .withSources(UserSettings.sources(environment))
                .withConverter(Duration.class, 200, new DurationConverter())
                .withMapping(Settings.class)
                .build()
                .getConfigMapping(Settings.class);
    }
}
