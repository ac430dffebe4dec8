package octa.config;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.ImageMode;
import io.quarkus.runtime.annotations.StaticInitSafe;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilderCustomizer;
import io.smallrye.config.SysPropConfigSource;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Properties;
import octa.error.OctaException;
import org.eclipse.microprofile.config.spi.ConfigSource;

/**
 * Chooses where Quarkus reads its configuration. People run octa inside folders that they did not write, and in shells
 * whose {@code QUARKUS_*} variables are meant for another program, so neither is a source.
 */
@StaticInitSafe
public final class QuarkusSources implements SmallRyeConfigBuilderCustomizer {
    /** A place under which no user can have put a file. */
    public static final String NOWHERE = File.separatorChar == '/' ? "/dev/null" : "C:\\Windows";

    private static final int DEFAULTS_ORDINAL = 250;

    /** Quarkus parses {@code .env} and {@code config/} under {@code user.dir} even when they are not sources. */
    public static void hideWorkingDirectory() {
        // The JDK keeps the real directory for relative paths, once it has been asked for it.
        String _ = Path.of("").toAbsolutePath() + new File("").getAbsolutePath();
        System.setProperty("user.dir", NOWHERE);
    }

    /** SmallRye's own loader opens the jar as a file system, which would be a third of the time to start. */
    static ConfigSource builtIn() {
        try (InputStream in = QuarkusSources.class.getResourceAsStream("/" + UserSettings.FILE)) {
            var defaults = new Properties();
            defaults.load(requireNonNull(in));
            return new PropertiesConfigSource(defaults, UserSettings.FILE, DEFAULTS_ORDINAL);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void configBuilder(SmallRyeConfigBuilder builder) {
        // With its sources off, Quarkus is collecting the defaults to build in. Nothing of the builder's belongs there.
        boolean collectsDefaults = !builder.isAddDefaultSources();
        builder.setAddDefaultSources(false).setAddSystemSources(false).setAddPropertiesSources(false);
        if (collectsDefaults) {
            return;
        }
        builder.withSources(new SysPropConfigSource());
        builder.withSources(builtIn());
        if (ImageMode.current() == ImageMode.NATIVE_BUILD) {
            // The user here is the builder, whose settings would stay in the binary.
            return;
        }
        try {
            builder.withSources(UserSettings.sources(Environment.system()));
        } catch (OctaException e) {
            // Quarkus still starts, so that --help works. UserSettings.check stops any action that would use a setting.
        }
    }

    @Override
    public int priority() {
        return Integer.MAX_VALUE;
    }
}
