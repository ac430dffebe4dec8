package octa.database.login;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a database's own client would take from its variables and files. */
public interface ClientSettings {
    /** {@code host} is the one that it was meant for; null if its source names none. */
    record Password(String text, @Nullable String host) {
        @Override
        public String toString() {
            return "Password";
        }
    }

    /**
     * How the connection is secured.
     *
     * @param caFile null for the authorities that Java trusts
     * @param certificate the client's own, with its {@code key}; null if it has none
     */
    record Tls(
            TlsMode mode,
            @Nullable Path caFile,
            @Nullable Path certificate,
            @Nullable Path key) {}

    Optional<String> user();

    Optional<String> port();

    Optional<Password> password(String host, int port, String database, String user);

    Tls tls();

    /** Where the client looks for a password, for a message. */
    String passwordSources();
}
