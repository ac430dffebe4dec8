package octa.backend.sftp.ssh;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.connection.Connection;
import octa.storage.model.Location;
import octa.storage.model.RealPaths;
import org.jspecify.annotations.Nullable;

/**
 * A server and the way to log in to it. The location outranks the saved connection, which outranks {@code ~/.ssh/config}.
 *
 * @param knownAs the name that {@code known_hosts} has for the server, without its port if it is an alias
 * @param knownHosts a new key is added to the first
 * @param keyExchanges the value of {@code KexAlgorithms}
 * @param jump the server through which this one is reached
 */
public record SshTarget(
        String host,
        int port,
        String user,
        HostName knownAs,
        List<Path> knownHosts,
        boolean acceptNewHostKey,
        SshCredentials credentials,
        @Nullable String keyExchanges,
        @Nullable SshTarget jump) {
    public static final int DEFAULT_PORT = 22;

    private static final int MAX_JUMPS = 8;
    private static final Pattern HOP = Pattern.compile("(?:ssh://)?(?:(.+)@)?(\\[[^]]+]|[^:@/]+)(?::([^:]+))?");

    record HostName(String name, int port) {
        @Override
        public String toString() {
            return port == DEFAULT_PORT ? name : "[" + name + "]:" + port;
        }
    }

    public static SshTarget of(Location location, @Nullable Connection connection, Environment environment) {
        Connection saved = connection != null ? connection : new Connection("sftp", "", Map.of());
        String user = location.user() != null
                ? location.user()
                : saved.get(Connection.Key.USER).orElse(null);
        String port = location.port() != Location.NO_PORT
                ? Integer.toString(location.port())
                : saved.get(SshSettings.PORT).orElse(null);
        return new Resolver(location, environment, saved, 0).target(location.host(), user, port, null);
    }

    /** {@code jumps} is the number of servers that lie beyond the one being resolved. */
    private record Resolver(Location location, Environment environment, Connection saved, int jumps) {
        SshTarget target(String name, @Nullable String givenUser, @Nullable String givenPort, @Nullable String via) {
            String alias = name.replaceAll("^\\[|]$", "");
            var config = new SshConfig(alias, givenUser, environment);
            if (via == null && !config.get("proxycommand").orElse("none").equals("none")) {
                throw refused("sets ProxyCommand for " + alias + ", and octa runs no command; use ProxyJump, or "
                        + "forward a port with ssh -L");
            }
            String host = config.host();
            int port = port(givenPort != null ? givenPort : config.get("port").orElse("" + DEFAULT_PORT));
            Function<String, String> fill = text -> text.replace("%h", host)
                    .replace("%n", alias)
                    .replace("%p", Integer.toString(port))
                    .replace("%r", config.user())
                    .replace("%u", SshConfig.localUser());
            Function<String, Path> expand = text -> RealPaths.expandHome(
                    fill.apply(text).replace("%d", environment.home().toString()), environment);
            Stream<Path> own = saved.get(SshSettings.KNOWN_HOSTS).map(Path::of).stream();
            Stream<Path> usual = Stream.concat(
                            orElse(config.all("userknownhostsfile"), "~/.ssh/known_hosts"),
                            orElse(config.all("globalknownhostsfile"), "/etc/ssh/ssh_known_hosts"))
                    .map(expand);
            String hops = via != null ? via : fill.apply(config.get("proxyjump").orElse("none"));
            return new SshTarget(
                    host,
                    port,
                    config.user(),
                    config.get("hostkeyalias")
                            .map(known -> new HostName(known, DEFAULT_PORT))
                            .orElse(new HostName(host.toLowerCase(Locale.ROOT), port)),
                    (saved.has(SshSettings.KNOWN_HOSTS) && jumps == 0 ? own : Stream.concat(own, usual)).toList(),
                    saved.flag(SshSettings.ACCEPT_NEW_HOST_KEY),
                    SshCredentials.of(saved, config, expand, environment),
                    config.get("kexalgorithms").orElse(null),
                    hops.equalsIgnoreCase("none") ? null : jump(hops));
        }

        /** The last of a list of jump hosts, reached through those before it. */
        private SshTarget jump(String hops) {
            if (jumps == MAX_JUMPS) {
                throw refused(
                        "has a ProxyJump that leads through itself, or through more than " + MAX_JUMPS + " hosts");
            }
            int comma = hops.lastIndexOf(',');
            Matcher hop = HOP.matcher(hops.substring(comma + 1));
            if (!hop.matches()) {
                throw refused("sets ProxyJump " + hops + ", which is not [user@]host[:port]");
            }
            // The connection's key and secret are for its own server, so a jump host gets neither.
            Map<Connection.Key, String> trust = new HashMap<>(saved.values());
            trust.keySet().retainAll(List.of(SshSettings.KNOWN_HOSTS, SshSettings.ACCEPT_NEW_HOST_KEY));
            return new Resolver(location, environment, new Connection(saved.kind(), saved.name(), trust), jumps + 1)
                    .target(hop.group(2), hop.group(1), hop.group(3), comma < 0 ? null : hops.substring(0, comma));
        }

        private int port(String digits) {
            int port = digits.matches("[0-9]{1,5}") ? Integer.parseInt(digits) : 0;
            if (port < 1 || port > 65_535) {
                throw refused("sets Port " + digits + ", which is not a port");
            }
            return port;
        }

        private OctaException refused(String fault) {
            return new OctaException(location + ": ~/.ssh/config " + fault);
        }
    }

    private static Stream<String> orElse(List<String> values, String otherwise) {
        return values.isEmpty() ? Stream.of(otherwise) : values.stream();
    }
}
