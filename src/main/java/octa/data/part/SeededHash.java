package octa.data.part;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.security.SecureRandom;
import octa.run.Run;
import octa.storage.io.RangeFile;

/** XXH3 with a new random seed for each run, so that no two inputs collide in every run. */
public final class SeededHash {
    private final Hasher128 hasher = Hashing.xxh3_128(new SecureRandom().nextLong());

    public HashValue128 of(byte[] bytes, int length) {
        return hasher.hashBytesTo128Bits(bytes, 0, length);
    }

    public long shortOf(byte[] bytes, int from, int to) {
        return hasher.hashBytesToLong(bytes, from, to - from);
    }

    /** Of a file's bytes from {@code offset} on. */
    HashValue128 of(RangeFile file, long offset, Run run) throws IOException {
        HashStream128 hash = hasher.hashStream();
        byte[] buffer = new byte[Math.clamp(file.size() - offset, 1, 256 << 10)];
        try (InputStream in = file.stream(offset)) {
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                run.checkCancelled();
                hash.putBytes(buffer, 0, length);
            }
        }
        return hash.get();
    }
}
