package octa.storage.model;

/**
 * What a location really is, with its links and spellings resolved. Equal places are one folder.
 *
 * @param server the machine, or the service and bucket, in one spelling; empty for this machine's disks
 * @param path the parts joined by {@code /}, with no slash at either end
 */
public record CanonicalLocation(String server, String path) {
    /** True for the place itself and for what lies under it, and not for a sibling whose name starts the same. */
    public boolean contains(CanonicalLocation other) {
        return server.equals(other.server)
                && (path.isEmpty() || other.path.equals(path) || other.path.startsWith(path + "/"));
    }
}
