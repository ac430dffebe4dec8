package octa.backend.bucket;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import octa.storage.model.Checksum;
import org.jspecify.annotations.Nullable;

/** Stored checksums as the services write them. A value of the wrong length is ignored. */
public final class Checksums {
    private static final String MD5_OF_NOTHING = "d41d8cd98f00b204e9800998ecf8427e";

    private Checksums() {}

    /** Servers that keep no checksum give every object one value: nothing, zeros, or the MD5 of an empty file. */
    static boolean isPlaceholder(String value, long size) {
        int dash = value.indexOf('-');
        String digits = dash < 0 ? value : value.substring(0, dash);
        return value.isEmpty()
                || (digits.length() >= MD5_OF_NOTHING.length() && digits.chars().allMatch(c -> c == digits.charAt(0)))
                || (size != 0 && digits.equalsIgnoreCase(MD5_OF_NOTHING));
    }

    static List<Checksum> withoutPlaceholders(List<Checksum> all, long size) {
        for (Checksum checksum : all) {
            if (isPlaceholder(checksum.hex(), size)) {
                return all.stream()
                        .filter(other -> !isPlaceholder(other.hex(), size))
                        .toList();
            }
        }
        return all;
    }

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
