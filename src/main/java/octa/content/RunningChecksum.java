package octa.content;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import octa.hash.Blake3;
import octa.hash.Subtrees;
import octa.storage.model.Checksum;
import org.jspecify.annotations.Nullable;

/** Computes one checksum of bytes that arrive in order, in pieces of any length. */
public interface RunningChecksum {
    void add(byte[] bytes, int offset, int count);

    /** In hex, most significant byte first. Call it once. */
    String finish();

    static RunningChecksum of(Checksum.Algorithm algorithm) {
        return of(algorithm, new Blake3());
    }

    /** {@code hasher} has working memory, which a thread that hashes many files can use again. */
    static RunningChecksum of(Checksum.Algorithm algorithm, Blake3 hasher) {
        return switch (algorithm) {
            case BLAKE3 -> new Tree(hasher);
            case SHA512, SHA256, SHA1, MD5 -> Digest.named(algorithm.title());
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
        public void add(byte[] bytes, int offset, int count) {
            digest.update(bytes, offset, count);
        }

        @Override
        public String finish() {
            return HexFormat.of().formatHex(digest.digest());
        }
    }

    record Crc32(java.util.zip.Checksum crc) implements RunningChecksum {
        @Override
        public void add(byte[] bytes, int offset, int count) {
            crc.update(bytes, offset, count);
        }

        @Override
        public String finish() {
            return HexFormat.of().toHexDigits((int) crc.getValue());
        }
    }

    /** BLAKE3. It collects bytes until it has a whole segment to hash. */
    final class Tree implements RunningChecksum {
        private final Blake3 hasher;
        private byte[] pending = new byte[0];
        private int filled;
        private long position;
        private @Nullable Subtrees tree;

        private Tree(Blake3 hasher) {
            this.hasher = hasher;
        }

        @Override
        public void add(byte[] bytes, int offset, int count) {
            for (int done = 0; done < count; ) {
                int taken = Math.min(count - done, Blake3.SEGMENT - filled);
                if (pending.length < filled + taken) {
                    pending = Arrays.copyOf(pending, Math.clamp(2L * filled, filled + taken, Blake3.SEGMENT));
                }
                System.arraycopy(bytes, offset + done, pending, filled, taken);
                filled += taken;
                done += taken;
                if (filled == Blake3.SEGMENT) {
                    tree = hashPending();
                }
            }
        }

        private Subtrees hashPending() {
            Subtrees longer = Subtrees.append(tree, hasher.segment(pending, filled, position));
            position += filled;
            filled = 0;
            return longer;
        }

        @Override
        public String finish() {
            return (filled > 0 || tree == null ? hashPending() : tree).join().rootHash();
        }
    }

    /** S3's default. The JDK has none, and the AWS SDK's needs a native library. It takes eight bytes at a step. */
    final class Crc64Nvme implements RunningChecksum {
        private static final long REFLECTED_POLYNOMIAL = 0x9A6C9329AC4BC9B5L;
        private static final VarHandle WORD =
                MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

        /** Entry {@code 256 * n + b} is the remainder of the byte {@code b} followed by {@code n} zero bytes. */
        private static final long[] TABLE = new long[8 * 256];

        static {
            for (int at = 0; at < TABLE.length; at++) {
                long crc = at < 256 ? at : TABLE[at - 256];
                for (int bit = 0; bit < 8; bit++) {
                    crc = (crc >>> 1) ^ ((crc & 1) * REFLECTED_POLYNOMIAL);
                }
                TABLE[at] = crc;
            }
        }

        private long crc = -1;

        @Override
        public void add(byte[] bytes, int offset, int count) {
            long next = crc;
            int at = offset;
            for (; at + 8 <= offset + count; at += 8) {
                long word = next ^ (long) WORD.get(bytes, at);
                next = 0;
                for (int i = 0; i < 8; i++) {
                    next ^= TABLE[256 * (7 - i) + ((int) (word >>> (8 * i)) & 0xFF)];
                }
            }
            for (; at < offset + count; at++) {
                next = TABLE[((int) next ^ bytes[at]) & 0xFF] ^ (next >>> 8);
            }
            crc = next;
        }

        @Override
        public String finish() {
            return HexFormat.of().toHexDigits(~crc);
        }
    }
}
