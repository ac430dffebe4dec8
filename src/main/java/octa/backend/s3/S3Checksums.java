package octa.backend.s3;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import octa.backend.bucket.Checksums;
import octa.backend.http.Download;
import octa.storage.model.Checksum;
import octa.storage.model.Checksum.Algorithm;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ChecksumType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** Which of S3's records are checksums of a whole object. One made of its parts' checksums is not. */
final class S3Checksums {
    private S3Checksums() {}

    /**
     * An ETag of an MD5's form. A listing does not say whether a KMS or customer key made it something else, but such a
     * tag agrees with no other copy's MD5, and checksums that disagree prove nothing.
     */
    static List<Checksum> ofTag(@Nullable String eTag) {
        String tag = eTag == null ? "" : Download.bareTag(eTag);
        return tag.length() == 32 && tag.chars().allMatch(HexFormat::isHexDigit)
                ? Checksums.of(Algorithm.MD5, HexFormat.of().parseHex(tag))
                : List.of();
    }

    static List<Checksum> of(HeadObjectResponse head, boolean tagMayBeMd5) {
        List<Checksum> all = new ArrayList<>();
        boolean singlePart = head.eTag() != null && !head.eTag().contains("-");
        if (head.checksumType() == ChecksumType.FULL_OBJECT || (head.checksumType() == null && singlePart)) {
            all.addAll(Checksums.ofBase64(Algorithm.SHA256, head.checksumSHA256()));
            all.addAll(Checksums.ofBase64(Algorithm.SHA1, head.checksumSHA1()));
            all.addAll(Checksums.ofBase64(Algorithm.CRC32C, head.checksumCRC32C()));
            all.addAll(Checksums.ofBase64(Algorithm.CRC32, head.checksumCRC32()));
        }
        // This one has no composite form.
        all.addAll(Checksums.ofBase64(Algorithm.CRC64NVME, head.checksumCRC64NVME()));
        boolean ownKey = head.sseCustomerAlgorithm() != null
                || (head.serverSideEncryption() != null && head.serverSideEncryption() != ServerSideEncryption.AES256);
        if (tagMayBeMd5 && !ownKey) {
            all.addAll(ofTag(head.eTag()));
        }
        return List.copyOf(all);
    }
}
