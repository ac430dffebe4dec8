package octa.config;

import io.smallrye.config.PropertiesConfigSourceLoader;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilderCustomizer;
import io.smallrye.config.SysPropConfigSource;
import java.io.File;
import java.nio.file.Path;

/**
 * Keeps Quarkus to the configuration that it was built with. People run octa inside folders that they did not write,
 * and in shells whose {@code QUARKUS_*} variables are meant for another program.
 */
public final class QuarkusSources implements SmallRyeConfigBuilderCustomizer {
    /** Quarkus still parses {@code .env} and {@code config/} under {@code user.dir}. Relative paths do not use it. */
    public static void hideWorkingDirectory() {
        String _ = Path.of("").toAbsolutePath() + new File("").getAbsolutePath();
        System.setProperty(
                "user.dir", File.separatorChar == '/' ? "/dev/null" : System.getProperty("java.home", "C:\\Windows"));
    }

    @Override
    public void configBuilder(SmallRyeConfigBuilder builder) {
        builder.setAddDefaultSources(false).setAddSystemSources(false).setAddPropertiesSources(false);
        builder.withSources(new SysPropConfigSource());
        builder.withSources(PropertiesConfigSourceLoader.inClassPath(Defaults.FILE, 250, builder.getClassLoader()));
    }

    @Override
    public int priority() {
        return Integer.MAX_VALUE;
    }
}
