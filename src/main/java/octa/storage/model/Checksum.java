package octa.storage.model;

/**
 * A checksum of a file, in lower-case hex, most significant byte first.
 *
 * @param parts 0 if it covers the file's bytes. Otherwise the file was uploaded in this many parts, and this is the
 *     checksum of their checksums, as in a multipart ETag.
 * @param partSize the size of every part but the last; 0 if there are no parts, or the store has not said
 */
public record Checksum(Algorithm algorithm, String hex, int parts, long partSize) {
    /** Strongest first. */
    public enum Algorithm {
        BLAKE3("BLAKE3", 32),
        SHA512("SHA-512", 64),
        SHA256("SHA-256", 32),
        SHA1("SHA-1", 20),
        MD5("MD5", 16),
        CRC64NVME("CRC-64/NVME", 8),
        CRC32C("CRC-32C", 4),
        CRC32("CRC-32", 4);

        private final String title;
        private final int length;

        Algorithm(String title, int length) {
            this.title = title;
            this.length = length;
        }

        /** The usual name, such as {@code SHA-256}. */
        public String title() {
            return title;
        }

        /** The length of a checksum, in bytes. */
        public int length() {
            return length;
        }
    }

    /** A checksum of the file's bytes. */
    public Checksum(Algorithm algorithm, String hex) {
        this(algorithm, hex, 0, 0);
    }
}
