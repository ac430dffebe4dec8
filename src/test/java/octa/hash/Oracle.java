package octa.hash;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Random;
import org.apache.commons.codec.digest.Blake3;

/** BLAKE3 by a library, which octa's own is held against. */
public final class Oracle {
    private Oracle() {}

    public static String blake3(byte[] data) {
        return HexFormat.of().formatHex(Blake3.hash(data));
    }

    public static String blake3(String text) {
        return blake3(text.getBytes(UTF_8));
    }

    public static byte[] randomBytes(int length, long seed) {
        byte[] data = new byte[length];
        new Random(seed).nextBytes(data);
        return data;
    }
}
