package octa.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.error.OctaException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the settings: the environment beats the user's file, which beats the defaults. The user's file is not given to
 * Quarkus, so that a mistake in it is one line and not a failed start.
 */
public final class SettingsLoader {
    private static final Pattern DURATION = Pattern.compile("([0-9]{1,9}) ?(ms|s|m|h)?");

    private final Environment environment;
    private final Properties values = Defaults.read();

    private SettingsLoader(Environment environment) {
        this.environment = environment;
    }

    public static Settings load(Environment environment) {
        var loader = new SettingsLoader(environment);
        loader.readUserFile();
        return new Settings(
                loader.number("octa.compare.max-files", 1),
                loader.number("octa.drift.max-depth", 0),
                new Settings.Mcp(
                        loader.number("octa.mcp.row-limit", 0),
                        loader.number("octa.mcp.response-byte-budget", 1),
                        loader.number("octa.mcp.cell-byte-cap", 1),
                        loader.flag("octa.mcp.read-only")),
                new Settings.Network(
                        loader.duration("octa.network.timeout"), loader.number("octa.network.retries", 0)));
    }

    private void readUserFile() {
        Path file = environment.configFolder().resolve(Defaults.FILE);
        if (!Files.exists(file)) {
            return;
        }
        var own = new Properties();
        try {
            String text = new String(Files.readAllBytes(file), UTF_8);
            own.load(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
        } catch (IOException e) {
            throw new OctaException(file + ": cannot be read; check that it is a file, and its permissions", e);
        } catch (IllegalArgumentException e) {
            throw new OctaException(file + ": a backslash starts a bad \\u escape; write \\\\ for a backslash", e);
        }
        for (String key : own.stringPropertyNames()) {
            if (key.startsWith("octa.") && !values.containsKey(key)) {
                throw new OctaException(file + ": " + key + " is not a setting");
            }
        }
        values.putAll(own);
    }

    private String text(String key) {
        return environment
                .get(variable(key))
                .orElse(values.getProperty(key, ""))
                .strip();
    }

    private static String variable(String key) {
        return key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
    }

    private int number(String key, int least) {
        try {
            int number = Integer.parseInt(text(key));
            if (number >= least) {
                return number;
            }
        } catch (NumberFormatException e) {
            // Reported below, like a number that is too small.
        }
        throw bad(key, "a whole number from " + least + " to " + Integer.MAX_VALUE);
    }

    private boolean flag(String key) {
        return switch (text(key).toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw bad(key, "true or false");
        };
    }

    private Duration duration(String key) {
        Matcher duration = DURATION.matcher(text(key));
        long millis = duration.matches() ? Long.parseLong(duration.group(1)) * millisIn(duration.group(2)) : 0;
        if (millis <= 0 || millis > Duration.ofDays(1).toMillis()) {
            throw bad(key, "a time from 1ms to 24h, such as 500ms, 30s or 2m");
        }
        return Duration.ofMillis(millis);
    }

    private static long millisIn(@Nullable String unit) {
        return switch (Objects.requireNonNullElse(unit, "s")) {
            case "ms" -> 1;
            case "m" -> 60_000;
            case "h" -> 3_600_000;
            default -> 1_000;
        };
    }

    private OctaException bad(String key, String expected) {
        String source = environment.get(variable(key)).isPresent()
                ? variable(key)
                : environment.configFolder().resolve(Defaults.FILE).toString();
        return new OctaException(key + " (from " + source + ") is '" + text(key) + "', and must be " + expected);
    }
}
