package octa.storage.connection;

import java.util.Map;
import java.util.Optional;
import octa.config.Environment;
import octa.error.OctaException;

/** A saved way to reach one bucket or server. It names the variable that holds its secret, and never the secret. */
public record Connection(Kind kind, String name, Map<Key, String> values) {
    public enum Kind {
        S3,
        AZURE,
        GCS,
        SFTP,
        WEBDAV
    }

    /** In a spec and in {@code connections.json} each is written in lower case. */
    public enum Key {
        PREFIX,
        BUCKET,
        REGION,
        ENDPOINT,
        PROFILE,
        ANONYMOUS,
        FORCE_PATH_STYLE,
        ALLOW_HTTP,
        CA_FILE,
        ACCOUNT,
        HOST,
        PORT,
        USER,
        AUTH,
        KEY,
        KNOWN_HOSTS,
        ACCEPT_NEW_HOST_KEY,
        URL,
        SECRET_ENV
    }

    public Optional<String> get(Key key) {
        return Optional.ofNullable(values.get(key));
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
