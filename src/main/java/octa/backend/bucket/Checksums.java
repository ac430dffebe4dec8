package octa.backend.bucket;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import octa.storage.model.Checksum;
import org.jspecify.annotations.Nullable;

/** Stored checksums as the services write them. What is not of an algorithm's own length is no checksum. */
public final class Checksums {
    private Checksums() {}

    /** None or one. A composite value, which ends in {@code -N}, is not Base64 and so gives none. */
    public static List<Checksum> ofBase64(Checksum.Algorithm algorithm, @Nullable String text) {
        try {
            return of(algorithm, text == null ? null : Base64.getDecoder().decode(text));
        } catch (IllegalArgumentException notBase64) {
            return List.of();
        }
    }

    public static List<Checksum> of(Checksum.Algorithm algorithm, byte @Nullable [] value) {
        return value != null && value.length == algorithm.length()
                ? List.of(new Checksum(algorithm, HexFormat.of().formatHex(value)))
                : List.of();
    }

    /** An ETag without its quotes, which listings and headers do not agree on. */
    public static String bareTag(String tag) {
        return (tag.startsWith("W/") ? tag.substring(2) : tag).replace("\"", "");
    }
}
