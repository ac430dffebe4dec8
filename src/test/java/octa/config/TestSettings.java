package octa.config;

import io.smallrye.config.SmallRyeConfigBuilder;

/** Maps the settings from the same sources as the application, for tests that do not start Quarkus. */
public final class TestSettings {
    private TestSettings() {}

    public static Settings load(Environment environment) {
        return new SmallRyeConfigBuilder()
                .withSources(QuarkusSources.builtIn())
                .withSources(UserSettings.sources(environment))
                .withMapping(Settings.class)
                .build()
                .getConfigMapping(Settings.class);
    }
}
