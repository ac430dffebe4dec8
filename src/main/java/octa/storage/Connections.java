package octa.storage;

import jakarta.inject.Singleton;
import java.util.Optional;
import octa.config.Environment;
import octa.error.OctaException;

/** The saved connections, and which of them a location uses. */
@Singleton
public final class Connections {
    private final Environment environment;

    public Connections(Environment environment) {
        this.environment = environment;
    }

    /** Empty for ambient credentials. Fails if the reach does not cover the location. */
    Optional<Connection> choose(Location location, Reach reach) {
        if (reach instanceof Reach.Sandbox) {
            throw new OctaException(location + ": no connection in " + environment.configFolder() + " covers it");
        }
        return Optional.empty();
    }
}
