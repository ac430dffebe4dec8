package octa.backend.sftp.ssh;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.connection.Connection;
import octa.storage.model.Location;
import org.jspecify.annotations.Nullable;

/**
 * A server and the way to log in to it: the location first, then the saved connection, then {@code ~/.ssh/config}.
 *
 * @param knownAs the name that {@code known_hosts} has for the server, without its port if it is an alias
 * @param knownHosts a new key is added to the first
 */
public record SshTarget(
        String host,
        int port,
        String user,
        HostName knownAs,
        List<Path> knownHosts,
        boolean acceptNewHostKey,
        Credentials credentials) {
    private static final int DEFAULT_PORT = 22;
    private static final List<String> USUAL_KEYS = List.of("~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa");

    record HostName(String name, int port) {
        @Override
        public String toString() {
            return port == DEFAULT_PORT ? name : "[" + name + "]:" + port;
        }
    }

    sealed interface Credentials {}

    record Password(String password) implements Credentials {
        @Override
        public String toString() {
            return "Password";
        }
    }

    /** {@code filesOnly} leaves out those of the agent's keys that are not among the files. */
    record Keys(
            @Nullable Path agent,
            List<Path> files,
            boolean filesOnly,
            @Nullable String passphrase) implements Credentials {
        @Override
        public String toString() {
            return "Keys" + files;
        }
    }

    public static SshTarget of(Location location, @Nullable Connection connection, Environment environment) {
        Connection saved = connection != null ? connection : new Connection("sftp", "", Map.of());
        String alias = location.host().replaceAll("^\\[|]$", "");
        var config = new SshConfig(alias, environment.home());
        for (String keyword : List.of("ProxyJump", "ProxyCommand")) {
            if (!config.get(keyword.toLowerCase(Locale.ROOT)).orElse("none").equals("none")) {
                throw new OctaException(location + ": ~/.ssh/config sets " + keyword + " for this host, which octa "
                        + "does not follow; forward a port with ssh -L and use that");
            }
        }
        String host = config.get("hostname").orElse(alias).replace("%h", alias);
        int port = location.port() != Location.NO_PORT
                ? location.port()
                : port(saved.get(SshSettings.PORT).or(() -> config.get("port")), location);
        String localUser = System.getProperty("user.name");
        String user = Optional.ofNullable(location.user())
                .or(() -> saved.get(Connection.Key.USER))
                .or(() -> config.get("user"))
                .orElse(localUser);
        String home = environment.home().toString();
        Function<String, Path> expand = text -> Path.of(text.replaceFirst("^~(?=/)", "%d")
                .replace("%d", home)
                .replace("%h", host)
                .replace("%n", alias)
                .replace("%p", Integer.toString(port))
                .replace("%r", user)
                .replace("%u", localUser));
        List<Path> knownHosts = saved.get(SshSettings.KNOWN_HOSTS)
                .map(file -> List.of(Path.of(file)))
                .orElseGet(() -> Stream.concat(
                                orElse(config.all("userknownhostsfile"), List.of("~/.ssh/known_hosts")),
                                orElse(config.all("globalknownhostsfile"), List.of("/etc/ssh/ssh_known_hosts")))
                        .map(expand)
                        .toList());
        HostName knownAs = config.get("hostkeyalias")
                .map(name -> new HostName(name, DEFAULT_PORT))
                .orElse(new HostName(host.toLowerCase(Locale.ROOT), port));
        Credentials credentials = credentials(saved, config, expand, environment);
        return new SshTarget(
                host, port, user, knownAs, knownHosts, saved.flag(SshSettings.ACCEPT_NEW_HOST_KEY), credentials);
    }

    private static Credentials credentials(
            Connection saved, SshConfig config, Function<String, Path> expand, Environment environment) {
        Optional<String> secret = saved.secret(environment);
        Optional<String> key = saved.get(SshSettings.KEY);
        String auth =
                saved.get(SshSettings.AUTH).orElse(key.isPresent() ? "key" : secret.isPresent() ? "password" : "any");
        List<Path> files = key.map(file -> List.of(Path.of(file)))
                .orElseGet(() -> orElse(config.all("identityfile"), USUAL_KEYS)
                        .map(expand)
                        .filter(Files::exists)
                        .toList());
        Path agent = config.get("identityagent")
                .filter(socket -> !socket.endsWith("SSH_AUTH_SOCK"))
                .map(expand)
                .or(() -> environment.get("SSH_AUTH_SOCK").map(Path::of))
                .filter(socket -> !socket.toString().equals("none"))
                .orElse(null);
        return switch (auth) {
            case "password" ->
                new Password(secret.orElseThrow(
                        () -> new OctaException("connection " + saved.name() + ": auth=password needs --secret-env")));
            case "key" -> new Keys(null, files, false, secret.orElse(null));
            case "agent" -> new Keys(agent, List.of(), false, null);
            default ->
                new Keys(agent, files, config.get("identitiesonly").orElse("no").equalsIgnoreCase("yes"), null);
        };
    }

    private static int port(Optional<String> text, Location location) {
        String digits = text.orElse(Integer.toString(DEFAULT_PORT));
        int port = digits.matches("[0-9]{1,5}") ? Integer.parseInt(digits) : 0;
        if (port < 1 || port > 65_535) {
            throw new OctaException(location + ": ~/.ssh/config sets Port " + digits + ", which is not a port");
        }
        return port;
    }

    private static Stream<String> orElse(List<String> values, List<String> defaults) {
        return (values.isEmpty() ? defaults : values).stream();
    }
}
