package octa.config;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The process's environment variables, as a value that tests can replace. */
public record Environment(Map<String, String> variables) {
    public static Environment system() {
        return new Environment(System.getenv());
    }

    /** An empty variable counts as unset. */
    public Optional<String> get(String name) {
        String value = variables.get(name);
        return value == null || value.isEmpty() ? Optional.empty() : Optional.of(value);
    }

    public Path home() {
        return Path.of(get("HOME").orElse(System.getProperty("user.home")));
    }

    public Path configFolder() {
        Optional<String> own = get("OCTA_CONFIG_DIR");
        if (own.isPresent()) {
            return Path.of(own.get());
        }
        Optional<String> xdg = get("XDG_CONFIG_HOME");
        return (xdg.isPresent() ? Path.of(xdg.get()) : platformConfigRoot()).resolve("octa");
    }

    private Path platformConfigRoot() {
        String os = System.getProperty("os.name", "");
        if (os.startsWith("Windows")) {
            return get("APPDATA").map(Path::of).orElse(home().resolve("AppData/Roaming"));
        }
        return home().resolve(os.startsWith("Mac") ? "Library/Application Support" : ".config");
    }

    /** Leaves the values out, since some are secrets. */
    @Override
    public String toString() {
        return "Environment";
    }
}
