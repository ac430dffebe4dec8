package octa.content;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import octa.storage.model.Checksum;

/** Works out, for a local file, a checksum of the kinds that object stores keep. */
sealed interface RunningChecksum {
    void add(byte[] bytes, int count);

    /** In hex, most significant byte first. */
    String finish();

    static RunningChecksum of(Checksum.Algorithm algorithm) {
        return switch (algorithm) {
            case SHA256 -> Digest.named("SHA-256");
            case SHA1 -> Digest.named("SHA-1");
            case MD5 -> Digest.named("MD5");
            case CRC64NVME -> new Crc64Nvme();
            case CRC32C -> new Crc32(new CRC32C());
            case CRC32 -> new Crc32(new CRC32());
        };
    }

    record Digest(MessageDigest digest) implements RunningChecksum {
        static Digest named(String name) {
            try {
                return new Digest(MessageDigest.getInstance(name));
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("every Java runtime has " + name, e);
            }
        }

        @Override
        public void add(byte[] bytes, int count) {
            digest.update(bytes, 0, count);
        }

        @Override
        public String finish() {
            return HexFormat.of().formatHex(digest.digest());
        }
    }

    record Crc32(java.util.zip.Checksum crc) implements RunningChecksum {
        @Override
        public void add(byte[] bytes, int count) {
            crc.update(bytes, 0, count);
        }

        @Override
        public String finish() {
            return HexFormat.of().toHexDigits((int) crc.getValue());
        }
    }

    /** S3's default. The JDK has none, and the AWS SDK's needs a native library. */
    final class Crc64Nvme implements RunningChecksum {
        private static final long REFLECTED_POLYNOMIAL = 0x9A6C9329AC4BC9B5L;
        private static final long[] TABLE = new long[256];

        static {
            for (int value = 0; value < TABLE.length; value++) {
                long crc = value;
                for (int bit = 0; bit < 8; bit++) {
                    crc = (crc >>> 1) ^ ((crc & 1) * REFLECTED_POLYNOMIAL);
                }
                TABLE[value] = crc;
            }
        }

        private long crc = -1;

        @Override
        public void add(byte[] bytes, int count) {
            long next = crc;
            for (int i = 0; i < count; i++) {
                next = TABLE[((int) next ^ bytes[i]) & 0xFF] ^ (next >>> 8);
            }
            crc = next;
        }

        @Override
        public String finish() {
            return HexFormat.of().toHexDigits(~crc);
        }
    }
}
