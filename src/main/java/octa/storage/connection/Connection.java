package octa.storage.connection;

import java.util.Map;
import java.util.Optional;
import octa.config.Environment;
import octa.error.OctaException;

/**
 * A saved way to reach one bucket or server. It names the variable that holds its secret, and never holds the secret.
 *
 * @param kind the name of its {@link ConnectionKind}
 */
public record Connection(String kind, String name, Map<Key, String> values) {
    /** A setting, and the rule for its value. The constants are those that several back ends share. */
    public record Key(String name, ValueRule rule) {
        public static final Key PREFIX = new Key("prefix", ValueRule.PREFIX);
        public static final Key BUCKET =
                new Key("bucket", ValueRule.matching("[^/:@\\s]+", "must be a bare name; a folder goes in prefix"));
        public static final Key ENDPOINT = new Key("endpoint", ValueRule.URL);
        public static final Key ANONYMOUS = new Key("anonymous", ValueRule.FLAG);
        public static final Key ALLOW_HTTP = new Key("allow_http", ValueRule.FLAG);
        public static final Key CA_FILE = new Key("ca_file", ValueRule.FILE);
        public static final Key USER =
                new Key("user", ValueRule.matching("[^:]+", "may not hold a password; use --secret-env"));
        public static final Key SECRET_ENV = new Key("secret_env", ValueRule.TEXT);

        @Override
        public String toString() {
            return name;
        }
    }

    public Optional<String> get(Key key) {
        return Optional.ofNullable(values.get(key));
    }

    public boolean has(Key key) {
        return values.containsKey(key);
    }

    public boolean flag(Key key) {
        return "true".equals(values.get(key));
    }

    /** Empty if the connection names no variable, and so uses the ambient credentials. */
    public Optional<String> secret(Environment environment) {
        return get(Key.SECRET_ENV)
                .map(variable -> environment
                        .get(variable)
                        .orElseThrow(() -> new OctaException("connection " + name + ": the variable " + variable
                                + ", which holds its secret, is not set")));
    }
}
