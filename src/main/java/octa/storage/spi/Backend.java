package octa.storage.spi;

import java.util.List;
import octa.storage.connection.Connection;
import octa.storage.model.Location;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * A kind of storage, as a CDI bean. It is a factory that builds one client per connection on first use. The bean class
 * itself touches no SDK type, so that a run loads only the SDKs that its locations need.
 */
public interface Backend {
    List<String> schemes();

    /**
     * Prepares to list or read a location, with a saved connection or else with ambient credentials. A fault in the
     * set-up, such as an unset variable, is an {@link octa.error.OctaException}.
     */
    Store open(Location location, @Nullable Connection connection) throws StorageException;
}
