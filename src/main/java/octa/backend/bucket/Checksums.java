package octa.backend.bucket;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import octa.storage.model.Checksum;
import org.jspecify.annotations.Nullable;

/** Stored checksums as the services write them. A value of the wrong length is ignored. */
public final class Checksums {
    private Checksums() {}

    /** None or one. */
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
}
