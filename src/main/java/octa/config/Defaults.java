package octa.config;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The {@code application.properties} that octa was built with. */
public final class Defaults {
    static final String FILE = "application.properties";

    private Defaults() {}

    public static String version() {
        return read().getProperty("quarkus.application.version", "");
    }

    static Properties read() {
        var values = new Properties();
        try (InputStream in = Defaults.class.getResourceAsStream("/" + FILE)) {
            values.load(requireNonNull(in));
            return values;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
