package octa.storage.model;

/** A checksum of a whole object as its store records it, in lower-case hex, most significant byte first. */
public record Checksum(Algorithm algorithm, String hex) {
    /** Strongest first. */
    public enum Algorithm {
        SHA256,
        SHA1,
        MD5,
        CRC64NVME,
        CRC32C,
        CRC32
    }
}
