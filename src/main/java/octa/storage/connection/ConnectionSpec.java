package octa.storage.connection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static octa.storage.connection.Connection.Key.ALLOW_HTTP;
import static octa.storage.connection.Connection.Key.PREFIX;
import static octa.storage.connection.Connection.Key.SECRET_ENV;
import static octa.storage.connection.ValueRule.require;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.model.RealPaths;
import org.jspecify.annotations.Nullable;

/**
 * A connection as text, such as {@code kind=s3,name=old,bucket=exports}. No message repeats a value, since it could be
 * a secret typed in the wrong place.
 */
public final class ConnectionSpec {
    private static final String KIND = "kind";
    private static final String NAME = "name";

    private final List<ConnectionKind> kinds;
    private final Environment environment;

    ConnectionSpec(List<ConnectionKind> kinds, Environment environment) {
        this.kinds = kinds;
        this.environment = environment;
    }

    Connection parse(String spec, @Nullable String secretEnv) {
        try {
            Map<String, String> fields = new LinkedHashMap<>();
            for (String part : spec.split("(?<!\\\\),", -1)) {
                int equals = part.indexOf('=');
                require(
                        equals >= 0,
                        "part " + (fields.size() + 1) + " is not key=value; write a comma in a value as \\,");
                String key = part.substring(0, equals).strip();
                String earlier = fields.put(key, part.substring(equals + 1).replace("\\,", ","));
                require(earlier == null, shown(key) + " is given twice");
            }
            require(!fields.containsKey(SECRET_ENV.name()), "name the secret's variable with --secret-env");
            if (secretEnv != null) {
                fields.put(SECRET_ENV.name(), secretEnv);
            }
            return check(fields, Path.of("").toAbsolutePath());
        } catch (IllegalArgumentException e) {
            throw new OctaException("--add-connection: " + e.getMessage());
        }
    }

    /** The keys after {@code kind} and {@code name}, as a spec has them, without the secret's variable. */
    public static String settings(Connection connection) {
        return connection.values().entrySet().stream()
                .filter(value -> !value.getKey().equals(SECRET_ENV))
                .map(value -> value.getKey() + "=" + value.getValue().replace(",", "\\,"))
                .collect(joining(","));
    }

    /** Every key and its value, as {@code connections.json} has them. */
    public static SequencedMap<String, String> fields(Connection connection) {
        SequencedMap<String, String> fields = new LinkedHashMap<>();
        fields.put(KIND, connection.kind());
        fields.put(NAME, connection.name());
        connection.values().forEach((key, value) -> fields.put(key.name(), value));
        return fields;
    }

    /** Throws {@link IllegalArgumentException} with the first fault. Relative file names start at {@code folder}. */
    Connection check(Map<String, String> fields, Path folder) {
        ConnectionKind kind = kind(fields.get(KIND));
        Map<String, String> unknown = new LinkedHashMap<>(fields);
        unknown.remove(KIND);
        String name = unknown.remove(NAME);
        Map<Connection.Key, String> values = new LinkedHashMap<>();
        Stream.concat(kind.keys().stream(), Stream.of(SECRET_ENV)).forEach(key -> {
            String value = unknown.remove(key.name());
            if (value != null) {
                values.put(key, checkValue(key, value, folder));
            }
        });
        for (String key : unknown.keySet()) {
            String known = Stream.concat(Stream.of(kind.requiredKey()), kind.keys().stream())
                    .distinct()
                    .map(Connection.Key::name)
                    .collect(joining(", "));
            throw new IllegalArgumentException("unknown key " + shown(key) + "; kind=" + kind.kind() + " takes name, "
                    + known + ", and a secret by --secret-env");
        }
        require(name != null, "name is missing");
        require(
                requireNonNull(name).matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*"),
                "name may hold only letters, digits, _, . and -, and may not start with . or -");
        require(values.containsKey(kind.requiredKey()), "kind=" + kind.kind() + " needs " + kind.requiredKey());
        var connection = new Connection(kind.kind(), name, Collections.unmodifiableMap(values));
        values.forEach((key, value) -> require(
                !key.rule().equals(ValueRule.URL)
                        || WebAddress.parse(value, key.name()).secure()
                        || connection.flag(ALLOW_HTTP),
                key + " is http://, which is not encrypted; use https://, or add allow_http=true"));
        kind.check(connection);
        return connection;
    }

    ConnectionKind kind(@Nullable String name) {
        return kinds.stream()
                .filter(kind -> kind.kind().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("kind must be one of "
                        + kinds.stream().map(ConnectionKind::kind).collect(joining(", "))));
    }

    private String checkValue(Connection.Key key, String value, Path folder) {
        require(!value.isEmpty() || key.equals(PREFIX), key + " is empty");
        require(value.chars().noneMatch(Character::isISOControl), key + " holds a control character");
        require(
                !key.equals(SECRET_ENV) || value.matches("[A-Za-z_][A-Za-z0-9_]*"),
                "--secret-env takes the name of an environment variable, not the secret itself");
        key.rule().check(key.name(), value);
        if (!key.rule().equals(ValueRule.FILE)) {
            return value;
        }
        return folder.resolve(RealPaths.expandHome(value, environment)).toString();
    }

    private static String shown(String key) {
        return key.matches("[A-Za-z][a-z_-]{0,31}") ? key : "(not shown)";
    }
}
