package octa.storage.connection;

import java.util.List;
import java.util.Optional;
import octa.storage.model.Location;

/**
 * The keys and rules of one back end's saved connections. The back end's bean implements it. Messages list the kinds by
 * their beans' {@code @Priority}, highest first.
 */
public interface ConnectionKind {
    /** The value of {@code kind=}. */
    String kind();

    List<String> schemes();

    /** Every key but {@code kind}, {@code name} and the secret's variable, in the order in which they are shown. */
    List<Connection.Key> keys();

    Connection.Key requiredKey();

    /** Checks the rules that involve several keys, with {@link ValueRule#require}. */
    default void check(Connection connection) {}

    ConnectionScope scope(Connection connection);

    /** True if the text before the {@code @} of a location names a connection, and false if it names a login. */
    default boolean namedInLocations() {
        return false;
    }

    /** Present if this back end has no ambient credentials. */
    default Optional<Needed> needed(Location location) {
        return Optional.empty();
    }

    /** {@code example} is the arguments of an {@code --add-connection} that would cover the location. */
    record Needed(String service, String example) {}
}
