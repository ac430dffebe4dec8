package octa.config;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes the environment injectable. */
final class ConfigBeans {
    @Produces
    @Singleton
    Environment environment() {
        return Environment.system();
    }
}
