package octa.database.login;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import octa.config.Environment;
import octa.database.login.ClientSettings.Password;
import octa.database.login.ClientSettings.Tls;
import octa.error.OctaException;
import octa.storage.connection.Connection;
import octa.storage.model.AccessPolicy;
import octa.storage.model.Location;

/**
 * All that a driver is told. The location comes first, then the saved connection, then the client's own settings.
 *
 * @param password empty if there is none
 * @param noPassword why there is none, for the message of a refused login
 */
public record DatabaseLogin(
        HostAndPort server, String database, String user, String password, String noPassword, Tls tls) {

    public static DatabaseLogin of(
            DatabaseLocation location,
            int defaultPort,
            Optional<Connection> saved,
            ClientSettings client,
            AccessPolicy access,
            Environment environment) {
        int port = location.given().port() != Location.NO_PORT
                ? location.given().port()
                : port(saved.isPresent() ? saved.get().get(DatabaseKeys.PORT) : client.port(), defaultPort, location);
        String user = Optional.ofNullable(location.given().user())
                .or(() -> saved.flatMap(connection -> connection.get(Connection.Key.USER)))
                .or(client::user)
                .orElseGet(() -> System.getProperty("user.name"));
        Optional<Password> found = saved.flatMap(connection -> connection.secret(environment))
                .map(secret -> new Password(secret, location.host()))
                .or(() -> client.password(location.host(), port, location.database(), user));
        // An agent chooses the host, and any server can ask for the password in clear.
        boolean withheld = access instanceof AccessPolicy.Mcp
                && found.filter(password -> !isFor(password, location.host())).isPresent();
        return new DatabaseLogin(
                HostAndPort.fromParts(location.host(), port),
                location.database(),
                user,
                withheld ? "" : found.map(Password::text).orElse(""),
                withheld
                        ? "--mcp sends a password only to this machine, or to the host that its source names (PGHOST, MYSQL_HOST, or a line of the client's file)"
                        : "no password was found in " + client.passwordSources() + " or a saved connection",
                tls(saved, client, location));
    }

    private static boolean isFor(Password password, String host) {
        return host.equalsIgnoreCase(password.host())
                || host.equalsIgnoreCase("localhost")
                || (InetAddresses.isInetAddress(host)
                        && InetAddresses.forString(host).isLoopbackAddress());
    }

    private static int port(Optional<String> text, int defaultPort, DatabaseLocation location) {
        try {
            text.ifPresent(port -> DatabaseKeys.PORT.rule().check("the port in the client's settings", port));
            return text.map(Integer::parseInt).orElse(defaultPort);
        } catch (IllegalArgumentException e) {
            throw new OctaException(location + ": " + e.getMessage(), e);
        }
    }

    private static Tls tls(Optional<Connection> saved, ClientSettings client, DatabaseLocation location) {
        Tls tls = client.tls();
        Path caFile = saved.flatMap(connection -> connection.get(Connection.Key.CA_FILE))
                .map(Path::of)
                .orElse(null);
        Optional<TlsMode> mode = saved.flatMap(connection -> connection.get(DatabaseKeys.SSLMODE))
                .flatMap(TlsMode::named);
        if (caFile != null || mode.isPresent()) {
            tls = new Tls(mode.orElse(TlsMode.VERIFY_FULL), caFile, tls.certificate(), tls.key());
        }
        if (tls.mode().verifies() && tls.caFile() != null && !Files.isReadable(tls.caFile())) {
            throw new OctaException(
                    location + ": " + tls.caFile() + ", the file of trusted certificates, cannot be read");
        }
        return tls;
    }

    /** Leaves the password out. */
    @Override
    public String toString() {
        return user + "@" + server + "/" + database;
    }
}
