package octa.storage;

import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import octa.config.Environment;
import octa.config.Settings;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.connection.Connection;
import octa.storage.connection.Connections;
import octa.storage.model.AccessPolicy;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Location;
import octa.storage.model.RealPaths;
import octa.storage.model.StorageException;
import octa.storage.retry.Retries;
import octa.storage.spi.Backend;
import org.jspecify.annotations.Nullable;

/** Opens every location. The access policy is applied here, before any request is made. */
@Singleton
public final class Storage {
    private final List<Backend> backends;
    private final Connections connections;
    private final Settings settings;
    private final Environment environment;

    public Storage(@All List<Backend> backends, Connections connections, Settings settings, Environment environment) {
        this.backends = backends;
        this.connections = connections;
        this.settings = settings;
        this.environment = environment;
    }

    /** A location that the access policy allows, and that has not been opened yet. */
    public final class Admitted {
        private final String typed;
        private final Location given;
        private final Location target;
        private final Backend backend;
        private final @Nullable Connection connection;
        private final AccessPolicy access;

        private Admitted(
                String typed, Location given, Location target, @Nullable Connection connection, AccessPolicy access) {
            this.typed = typed;
            this.given = given;
            this.target = target;
            this.backend = backendFor(given, typed);
            this.connection = connection;
            this.access = access;
        }

        public Location location() {
            return given;
        }

        /** The path to use for a local location: under a sandbox, the very one that was checked. */
        public Optional<Path> localPath() {
            return target.isLocal() ? Optional.of(target.localPath()) : Optional.empty();
        }

        public Folder open(Run run) {
            Optional<String> remedy = LocationHints.remedy(typed);
            if (remedy.isPresent() && localPath().filter(Files::notExists).isPresent()) {
                throw new OctaException(typed + ": no such file or folder; " + remedy.get());
            }
            var retries = new Retries(given, settings.network(), run);
            try {
                Predicate<CanonicalLocation> allowed = allowedPlaces(retries);
                var folder =
                        new Folder(given, retries.call(() -> backend.open(target, connection)), allowed, retries, run);
                // Only the server can say where a link leads.
                if (!given.isLocal() && !allowed.test(folder.place())) {
                    throw Connections.outsideSandbox(given);
                }
                return folder;
            } catch (StorageException e) {
                throw retries.fatal(e);
            }
        }

        private Predicate<CanonicalLocation> allowedPlaces(Retries retries) throws StorageException {
            if (connection == null) {
                return access instanceof AccessPolicy.Sandbox sandbox ? sandbox::allows : _ -> true;
            }
            Optional<Location> fence = connections.fence(target, connection, access);
            if (fence.isEmpty()) {
                return _ -> true;
            }
            return retries.call(() -> backend.open(fence.get(), connection).place())::contains;
        }
    }

    public Location locate(String text) {
        return Location.parse(text, environment);
    }

    public Admitted admit(String text, AccessPolicy access) {
        Location location = locate(text);
        if (!location.isLocal()) {
            backendFor(location, text);
            return new Admitted(
                    text,
                    location,
                    location,
                    connections.choose(location, access).orElse(null),
                    access);
        }
        if (!(access instanceof AccessPolicy.Sandbox sandbox)) {
            return new Admitted(text, location, location, null, access);
        }
        Path real = RealPaths.resolve(location.localPath());
        // A name that is not UTF-8 changes when it is turned into text, so the path used would not be the one checked.
        if (!sandbox.allows(RealPaths.place(real))
                || !Location.of(real).localPath().equals(real)) {
            throw new OctaException(
                    location
                            + ": outside the sandbox; the server reaches only folders given with --mcp-allow, and list_locations names those");
        }
        return new Admitted(text, location, Location.of(real), null, access);
    }

    public Folder open(String text, AccessPolicy access, Run run) {
        return admit(text, access).open(run);
    }

    private Backend backendFor(Location location, String typed) {
        for (Backend backend : backends) {
            if (backend.schemes().contains(location.scheme())) {
                return backend;
            }
        }
        String known = backends.stream()
                .flatMap(backend -> backend.schemes().stream())
                .sorted()
                .collect(Collectors.joining("://, ", "", "://"));
        String shown = Location.withoutParameters(location.toString());
        if (connections.knows(location.scheme())) {
            throw new OctaException(
                    shown
                            + ": a database holds no files; it can be a side of --compare-data, or the subject or baseline of --schema-drift");
        }
        throw new OctaException(shown + ": unknown scheme " + location.scheme() + "://; "
                + LocationHints.remedy(typed).orElse("use a path, or " + known));
    }
}
