package octa.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import octa.config.Environment;
import octa.config.Settings;
import octa.config.SettingsLoader;
import octa.storage.local.LocalBackend;

/** The storage beans, wired by hand. */
public final class TestStorage {
    public static final Reach ANYWHERE = new Reach.CommandLine();

    /** Sees no variable of the real process, and no config folder. */
    public static final Environment EMPTY = new Environment(Map.of("OCTA_CONFIG_DIR", "target/no-config"));

    public static final Settings DEFAULTS = SettingsLoader.load(EMPTY);

    private TestStorage() {}

    public static Storage local() {
        return of(EMPTY);
    }

    /** Local folders and the given back ends, with the settings and connections that the environment leads to. */
    public static Storage of(Environment environment, Backend... remote) {
        List<Backend> backends = new ArrayList<>(List.of(remote));
        backends.add(new LocalBackend());
        return new Storage(backends, new Connections(environment), SettingsLoader.load(environment), environment);
    }
}
