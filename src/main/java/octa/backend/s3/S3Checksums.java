package octa.backend.s3;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.backend.bucket.Checksums;
import octa.backend.http.Download;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import org.jspecify.annotations.Nullable;

/** Reads checksums from S3's ETags and headers. A value that ends in {@code -N} is made of N parts' checksums. */
final class S3Checksums {
    private static final Pattern PARTS = Pattern.compile("(.*)-([1-9]\\d{0,5})");
    private static final List<Algorithm> IN_HEADERS =
            List.of(Algorithm.SHA256, Algorithm.SHA1, Algorithm.CRC32C, Algorithm.CRC32);

    private S3Checksums() {}

    /**
     * An ETag that has the form of an MD5. Under a KMS or customer key it is not one, and a listing does not say so. Such
     * an ETag agrees with no other copy's MD5, so it cannot cause a wrong match.
     */
    static List<Checksum> ofTag(@Nullable String eTag) {
        String tag = eTag == null ? "" : Download.bareTag(eTag);
        String hex = tag.length() > 32 && tag.charAt(32) == '-' ? tag.substring(0, 32) : tag;
        int parts = tag.length() > 32 ? parts(tag) : 0;
        boolean wellFormed = hex.length() == 32 && (parts == 0 ? tag.length() == 32 : tag.equals(hex + "-" + parts));
        return wellFormed && isHex(hex)
                ? List.of(new Checksum(Algorithm.MD5, hex.toLowerCase(Locale.ROOT), parts, 0))
                : List.of();
    }

    /** From the answer to a HEAD. The size of the parts is not yet known. */
    static List<Checksum> of(Function<String, @Nullable String> headers, boolean tagMayBeMd5) {
        String tag = headers.apply("ETag");
        String type = headers.apply("x-amz-checksum-type");
        boolean singlePart = tag != null && !tag.contains("-");
        List<Checksum> all = new ArrayList<>();
        for (Algorithm algorithm : IN_HEADERS) {
            String value = headers.apply("x-amz-checksum-" + algorithm.name().toLowerCase(Locale.ROOT));
            int parts = value == null ? 0 : parts(value);
            if (value != null && parts > 0) {
                for (Checksum composite : Checksums.ofBase64(algorithm, value.substring(0, value.lastIndexOf('-')))) {
                    all.add(new Checksum(algorithm, composite.hex(), parts, 0));
                }
            } else if ("FULL_OBJECT".equals(type) || (type == null && singlePart)) {
                all.addAll(Checksums.ofBase64(algorithm, value));
            }
        }
        // This one has no composite form.
        all.addAll(Checksums.ofBase64(Algorithm.CRC64NVME, headers.apply("x-amz-checksum-crc64nvme")));
        String encryption = headers.apply("x-amz-server-side-encryption");
        boolean ownKey = headers.apply("x-amz-server-side-encryption-customer-algorithm") != null
                || (encryption != null && !encryption.equals("AES256"));
        if (tagMayBeMd5 && !ownKey) {
            all.addAll(ofTag(tag));
        }
        return List.copyOf(all);
    }

    /** Adds the size of the first part, if parts of that size add up to the object. Some servers ignore a part number. */
    static Checksum withPartSize(Checksum checksum, long firstPart, long size) {
        return firstPart > 0 && checksum.parts() > 0 && Math.ceilDiv(size, firstPart) == checksum.parts()
                ? new Checksum(checksum.algorithm(), checksum.hex(), checksum.parts(), firstPart)
                : checksum;
    }

    private static boolean isHex(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!HexFormat.isHexDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static int parts(String value) {
        Matcher suffix = PARTS.matcher(value);
        return suffix.matches() ? Integer.parseInt(suffix.group(2)) : 0;
    }
}
