package octa.storage.connection;

import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.connection.Connection.Kind;
import org.jspecify.annotations.Nullable;

/**
 * A connection as text, {@code kind=s3,name=old,bucket=exports}, and the rules for each kind. No message repeats a value
 * that could be a secret typed in the wrong place.
 */
public final class ConnectionSpec {
    private static final String KIND = "kind";
    private static final String NAME = "name";

    private ConnectionSpec() {}

    /** Relative file names are taken from the working directory, and saved in full. */
    public static Connection parse(String spec, @Nullable String secretEnv, Environment environment) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (String part : spec.split("(?<!\\\\),", -1)) {
            int equals = part.indexOf('=');
            if (equals < 0) {
                throw bad("part " + (fields.size() + 1) + " is not key=value; write a comma in a value as \\,");
            }
            String key = part.substring(0, equals).strip();
            if (fields.put(key, part.substring(equals + 1).replace("\\,", ",")) != null) {
                throw bad(shown(key) + " is given twice");
            }
        }
        if (fields.containsKey(id(Connection.Key.SECRET_ENV))) {
            throw bad("name the secret's variable with --secret-env");
        }
        if (secretEnv != null) {
            fields.put(id(Connection.Key.SECRET_ENV), secretEnv);
        }
        try {
            return check(fields, Path.of("").toAbsolutePath(), environment);
        } catch (IllegalArgumentException e) {
            throw bad(String.valueOf(e.getMessage()));
        }
    }

    /** The keys after {@code kind} and {@code name}, as a spec has them, without the secret's variable. */
    public static String settings(Connection connection) {
        return new TreeMap<>(connection.values())
                .entrySet().stream()
                        .filter(value -> value.getKey() != Connection.Key.SECRET_ENV)
                        .map(value ->
                                id(value.getKey()) + "=" + value.getValue().replace(",", "\\,"))
                        .collect(Collectors.joining(","));
    }

    /** Every key and its value, as {@code connections.json} has them. */
    public static SequencedMap<String, String> fields(Connection connection) {
        SequencedMap<String, String> fields = new LinkedHashMap<>();
        fields.put(KIND, id(connection.kind()));
        fields.put(NAME, connection.name());
        new TreeMap<>(connection.values()).forEach((key, value) -> fields.put(id(key), value));
        return fields;
    }

    /** A kind or a key as it is written. */
    public static String id(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Throws {@link IllegalArgumentException} with the first fault. */
    static Connection check(Map<String, String> fields, Path folder, Environment environment) {
        Kind kind = find(List.of(Kind.values()), fields.get(KIND))
                .orElseThrow(() -> new IllegalArgumentException("kind must be one of " + ids(List.of(Kind.values()))));
        List<Connection.Key> keys = keysOf(kind);
        Map<Connection.Key, String> values = new EnumMap<>(Connection.Key.class);
        fields.forEach((text, value) -> {
            if (!text.equals(KIND) && !text.equals(NAME)) {
                Connection.Key key = text.equals(id(Connection.Key.SECRET_ENV))
                        ? Connection.Key.SECRET_ENV
                        : find(keys, text)
                                .orElseThrow(() -> new IllegalArgumentException("unknown key " + shown(text) + "; kind="
                                        + id(kind) + " takes name, " + ids(keys) + ", and a secret by --secret-env"));
                values.put(key, checkValue(key, value, folder, environment));
            }
        });
        String name = fields.get(NAME);
        require(name != null, "name is missing");
        require(
                Objects.requireNonNull(name).matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*"),
                "name may hold only letters, digits, _, . and -, and may not start with . or -");
        require(values.containsKey(keys.getFirst()), "kind=" + id(kind) + " needs " + id(keys.getFirst()));
        var connection = new Connection(kind, name, Collections.unmodifiableMap(values));
        checkTogether(connection);
        return connection;
    }

    /** The first is required. */
    private static List<Connection.Key> keysOf(Kind kind) {
        return switch (kind) {
            case S3 ->
                List.of(
                        Connection.Key.BUCKET,
                        Connection.Key.PREFIX,
                        Connection.Key.REGION,
                        Connection.Key.ENDPOINT,
                        Connection.Key.PROFILE,
                        Connection.Key.ANONYMOUS,
                        Connection.Key.FORCE_PATH_STYLE,
                        Connection.Key.ALLOW_HTTP,
                        Connection.Key.CA_FILE);
            case AZURE ->
                List.of(
                        Connection.Key.BUCKET,
                        Connection.Key.PREFIX,
                        Connection.Key.ACCOUNT,
                        Connection.Key.ENDPOINT,
                        Connection.Key.ANONYMOUS,
                        Connection.Key.ALLOW_HTTP);
            case GCS ->
                List.of(
                        Connection.Key.BUCKET,
                        Connection.Key.PREFIX,
                        Connection.Key.ENDPOINT,
                        Connection.Key.ANONYMOUS,
                        Connection.Key.ALLOW_HTTP);
            case SFTP ->
                List.of(
                        Connection.Key.HOST,
                        Connection.Key.PREFIX,
                        Connection.Key.PORT,
                        Connection.Key.USER,
                        Connection.Key.AUTH,
                        Connection.Key.KEY,
                        Connection.Key.KNOWN_HOSTS,
                        Connection.Key.ACCEPT_NEW_HOST_KEY);
            case WEBDAV ->
                List.of(
                        Connection.Key.URL,
                        Connection.Key.PREFIX,
                        Connection.Key.USER,
                        Connection.Key.ALLOW_HTTP,
                        Connection.Key.CA_FILE);
        };
    }

    private static String checkValue(Connection.Key key, String value, Path folder, Environment environment) {
        String id = id(key);
        require(!value.isEmpty() || key == Connection.Key.PREFIX, id + " is empty");
        require(value.chars().noneMatch(Character::isISOControl), id + " holds a control character");
        switch (key) {
            case ANONYMOUS, FORCE_PATH_STYLE, ALLOW_HTTP, ACCEPT_NEW_HOST_KEY ->
                require(value.equals("true") || value.equals("false"), id + " must be true or false");
            case PORT ->
                require(
                        value.matches("[1-9][0-9]{0,4}") && Integer.parseInt(value) <= 65_535,
                        "port must be a number from 1 to 65535");
            case AUTH -> require(value.matches("agent|key|password"), "auth must be agent, key or password");
            case BUCKET -> require(value.matches("[^/:@\\s]+"), "bucket must be a bare name; a folder goes in prefix");
            case HOST ->
                require(
                        value.matches("[^/:@\\s]+|\\[?[0-9A-Fa-f.]*(:[0-9A-Fa-f.]*){2,7}]?"),
                        "host must be a bare name or address; port, user and prefix have keys of their own");
            case REGION, ACCOUNT ->
                require(value.matches("[\\w.-]+"), id + " may hold only letters, digits, _, . and -");
            case USER -> require(!value.contains(":"), "user may not hold a password; use --secret-env");
            case PREFIX -> require(!ConnectionScope.climbs(value), "prefix may not hold ..");
            case URL, ENDPOINT -> WebAddress.parse(value, id);
            case SECRET_ENV ->
                require(
                        value.matches("[A-Za-z_][A-Za-z0-9_]*"),
                        "--secret-env takes the name of an environment variable, not the secret itself");
            case KEY, KNOWN_HOSTS, CA_FILE -> {
                return (value.startsWith("~/") ? environment.home().resolve(value.substring(2)) : folder.resolve(value))
                        .toString();
            }
            case PROFILE -> {}
        }
        return value;
    }

    private static void checkTogether(Connection connection) {
        for (Connection.Key key : List.of(Connection.Key.URL, Connection.Key.ENDPOINT)) {
            boolean plain = connection
                    .get(key)
                    .filter(url -> !WebAddress.parse(url, id(key)).secure())
                    .isPresent();
            require(
                    !plain || connection.flag(Connection.Key.ALLOW_HTTP),
                    id(key) + " is http://, which is not encrypted; use https://, or add allow_http=true");
        }
        boolean hasSecret = connection.get(Connection.Key.SECRET_ENV).isPresent();
        boolean hasProfile = connection.get(Connection.Key.PROFILE).isPresent();
        require(
                !connection.flag(Connection.Key.ANONYMOUS) || !(hasSecret || hasProfile),
                "anonymous=true takes no profile and no --secret-env");
        require(!(hasSecret && hasProfile), "give either profile or --secret-env");
        String auth = connection.get(Connection.Key.AUTH).orElse("key");
        require(auth.equals("key") || connection.get(Connection.Key.KEY).isEmpty(), "key goes only with auth=key");
        require(!auth.equals("password") || hasSecret, "auth=password needs --secret-env");
        require(
                connection.kind() != Kind.WEBDAV
                        || !hasSecret
                        || connection.get(Connection.Key.USER).isPresent(),
                "a password needs a user");
    }

    private static <E extends Enum<E>> Optional<E> find(List<E> constants, @Nullable String text) {
        return constants.stream().filter(constant -> id(constant).equals(text)).findFirst();
    }

    private static String ids(List<? extends Enum<?>> constants) {
        return constants.stream().map(ConnectionSpec::id).collect(Collectors.joining(", "));
    }

    private static String shown(String key) {
        return key.matches("[A-Za-z][a-z_-]{0,31}") ? key : "(not shown)";
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalArgumentException(fault);
        }
    }

    private static OctaException bad(String fault) {
        return new OctaException("--add-connection: " + fault);
    }
}
