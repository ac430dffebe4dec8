package octa.database;

import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import octa.config.Environment;
import octa.config.Settings;
import octa.database.login.DatabaseLocation;
import octa.database.login.DatabaseLogin;
import octa.run.Run;
import octa.storage.connection.Connection;
import octa.storage.connection.Connections;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Location;

/** Opens every location that names a database. The access policy is applied here, before any connection is made. */
@Singleton
public final class Databases {
    private final List<DatabaseProduct> products;
    private final Connections connections;
    private final Settings settings;
    private final Environment environment;

    public Databases(
            @All List<DatabaseProduct> products, Connections connections, Settings settings, Environment environment) {
        this.products = products;
        this.connections = connections;
        this.settings = settings;
        this.environment = environment;
    }

    /** A database that the access policy allows, and that has not been opened yet. */
    public final class Admitted {
        private final DatabaseProduct product;
        private final DatabaseLocation location;
        private final Optional<Connection> saved;
        private final AccessPolicy access;

        private Admitted(DatabaseProduct product, Location given, AccessPolicy access) {
            this.product = product;
            this.location = DatabaseLocation.of(given);
            this.access = access;
            // A connection serves every scheme of its kind.
            this.saved = connections.choose(
                    new Location(product.kind(), given.user(), given.host(), given.port(), given.path()), access);
        }

        public Location location() {
            return location.given();
        }

        /** The caller closes the session. */
        public DatabaseSession open(Run run) {
            var login = DatabaseLogin.of(
                    location,
                    product.defaultPort(),
                    saved,
                    product.clientSettings(environment, run),
                    access,
                    environment);
            return DatabaseSession.open(location, login, product.dialect(), settings.network(), run);
        }
    }

    /** Empty if the location is no database. */
    public Optional<Admitted> admit(String text, AccessPolicy access) {
        Location given = Location.parse(text, environment);
        for (DatabaseProduct product : products) {
            if (product.schemes().contains(given.scheme())) {
                return Optional.of(new Admitted(product, given, access));
            }
        }
        return Optional.empty();
    }
}
