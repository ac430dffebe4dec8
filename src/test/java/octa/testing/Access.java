package octa.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import octa.config.Environment;
import octa.storage.connection.Connection;

/**
 * All that octa needs to reach a test server.
 *
 * @param root the location of the server's bucket or exported folder, without a last slash
 * @param connections those to save: one, or none for ambient credentials
 * @param variables those to set: the connection's secret, or the ambient credentials
 * @param secrets texts that must never be printed
 */
public record Access(String root, List<Connection> connections, Map<String, String> variables, List<String> secrets) {
    public String location(String path) {
        return path.isEmpty() ? root : root + "/" + path;
    }

    public static String httpUrl(InetSocketAddress address) {
        return "http://" + address.getHostString() + ":" + address.getPort();
    }

    /** The same, with one more variable. */
    public Access with(String variable, String value) {
        Map<String, String> all = new HashMap<>(variables);
        all.put(variable, value);
        return new Access(root, connections, all, secrets);
    }

    /** The variables, and a new config folder that holds the connections. */
    public Environment environment() throws IOException {
        return environment(List.of(this));
    }

    /** One environment that reaches several servers. */
    public static Environment environment(List<Access> servers) throws IOException {
        var mapper = new ObjectMapper();
        ObjectNode file = mapper.createObjectNode().put("version", 1);
        ArrayNode saved = file.putArray("connections");
        Path config = Processes.scratchFolder("config");
        Map<String, String> all =
                new HashMap<>(Map.of("OCTA_CONFIG_DIR", config.toString(), "HOME", config.toString()));
        // A test of a server that stays down should not wait two minutes for it.
        all.put("OCTA_NETWORK_PATIENCE", "1s");
        for (Access server : servers) {
            all.putAll(server.variables());
            for (Connection connection : server.connections()) {
                ObjectNode keys =
                        saved.addObject().put("kind", connection.kind()).put("name", connection.name());
                connection.values().forEach((key, value) -> keys.put(key.name(), value));
            }
        }
        mapper.writeValue(config.resolve("connections.json").toFile(), file);
        return new Environment(all);
    }

    /** The arguments of the {@code octa} call that saves a connection. */
    public static List<String> addArguments(Connection connection) {
        String spec = "kind=" + connection.kind() + ",name=" + connection.name()
                + connection.values().entrySet().stream()
                        .filter(value -> !value.getKey().equals(Connection.Key.SECRET_ENV))
                        .map(value ->
                                "," + value.getKey() + "=" + value.getValue().replace(",", "\\,"))
                        .collect(Collectors.joining());
        return connection
                .get(Connection.Key.SECRET_ENV)
                .map(variable -> List.of("--add-connection", spec, "--secret-env", variable))
                .orElse(List.of("--add-connection", spec));
    }
}
