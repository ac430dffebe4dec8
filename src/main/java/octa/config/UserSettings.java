package octa.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import octa.error.OctaException;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** The settings that the user has changed, in the config folder's file or in the environment. */
public final class UserSettings {
    static final String FILE = "application.properties";
    private static final int FILE_ORDINAL = 275;

    private UserSettings() {}

    /** Fails with one line if a value is bad, or the file has an unknown key. */
    public static void check(Environment environment) {
        List<ConfigSource> _ = sources(environment);
    }

    static List<ConfigSource> sources(Environment environment) {
        Path file = environment.configFolder().resolve(FILE);
        Properties written = read(file);
        Map<String, String> fromFile = new HashMap<>();
        Map<String, String> fromVariables = new HashMap<>();
        SettingRules.BY_KEY.forEach((key, rule) -> {
            String variable = key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
            Optional<String> set = environment.get(variable);
            if (set.isPresent()) {
                fromVariables.put(variable, checked(key, rule, set.get(), variable));
            } else if (written.containsKey(key)) {
                fromFile.put(key, checked(key, rule, written.getProperty(key), file.toString()));
            }
        });
        return List.of(
                new EnvConfigSource(fromVariables, EnvConfigSource.ORDINAL),
                new PropertiesConfigSource(fromFile, file.toString(), FILE_ORDINAL));
    }

    private static String checked(String key, SettingRules.Rule rule, String text, String source) {
        return rule.check(text.strip())
                .orElseThrow(() -> new OctaException(
                        key + " (from " + source + ") is '" + text.strip() + "', and must be " + rule.expected()));
    }

    private static Properties read(Path file) {
        var written = new Properties();
        if (!Files.exists(file)) {
            return written;
        }
        try {
            written.load(new StringReader(new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "")));
        } catch (IOException e) {
            throw new OctaException(file + ": cannot be read; check that it is a file, and its permissions", e);
        } catch (IllegalArgumentException e) {
            throw new OctaException(file + ": a backslash starts a bad \\u escape; write \\\\ for a backslash", e);
        }
        for (String key : written.stringPropertyNames()) {
            if (key.startsWith("octa.") && !SettingRules.BY_KEY.containsKey(key)) {
                throw new OctaException(file + ": " + key + " is not a setting");
            }
        }
        return written;
    }
}
