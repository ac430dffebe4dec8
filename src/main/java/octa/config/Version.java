package octa.config;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The version of octa that is running. */
public final class Version {
    private Version() {}

    public static String current() {
        var built = new Properties();
        try (InputStream in = Version.class.getResourceAsStream("/" + UserSettings.FILE)) {
            built.load(requireNonNull(in));
            return built.getProperty("quarkus.application.version", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
