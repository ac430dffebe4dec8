package octa.config;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes the environment and the settings injectable. */
final class ConfigBeans {
    @Produces
    @Singleton
    Environment environment() {
        return Environment.system();
    }

    @Produces
    @Singleton
    Settings settings(Environment environment) {
        return SettingsLoader.load(environment);
    }
}
