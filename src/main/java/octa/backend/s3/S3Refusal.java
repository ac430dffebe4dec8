package octa.backend.s3;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.backend.http.HttpFailures;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** An error that the server answered with. {@code region} is where it says that the bucket is. */
record S3Refusal(int status, String code, @Nullable String region) {
    private static final String REGION_HEADER = "x-amz-bucket-region";
    private static final Pattern CODE = Pattern.compile("<Code>([^<]+)<");
    private static final Pattern EXPECTED_REGION = Pattern.compile("expecting '([^']+)'");

    static S3Refusal of(S3Exception failure) {
        AwsErrorDetails details = failure.awsErrorDetails();
        if (details == null) {
            return new S3Refusal(failure.statusCode(), "", null);
        }
        Matcher expected = EXPECTED_REGION.matcher(String.valueOf(details.errorMessage()));
        return new S3Refusal(
                failure.statusCode(),
                Objects.requireNonNullElse(details.errorCode(), ""),
                details.sdkHttpResponse()
                        .firstMatchingHeader(REGION_HEADER)
                        .orElse(expected.find() ? expected.group(1) : null));
    }

    static S3Refusal of(int status, String xml) {
        Matcher code = CODE.matcher(xml);
        return new S3Refusal(status, code.find() ? code.group(1) : "", null);
    }

    Optional<String> otherRegion(String asked) {
        boolean misdirected = status == 301 || status == 307 || status == 400;
        return Optional.ofNullable(region)
                .filter(name -> misdirected && !name.equals(asked) && name.matches(S3Setup.REGION_NAME));
    }

    StorageException toFailure() {
        return switch (code) {
            case "NoSuchBucket" -> HttpFailures.noSuchBucket("bucket");
            case "InvalidAccessKeyId",
                    "SignatureDoesNotMatch",
                    "ExpiredToken",
                    "InvalidToken",
                    "InvalidTokenId",
                    "TokenRefreshRequired",
                    "InvalidClientTokenId" -> HttpFailures.loginRefused(code);
            case "RequestTimeTooSkewed" ->
                new StorageException(Code.LOGIN_REFUSED, "the server refused the login; this machine's clock is wrong");
            case "InvalidObjectState" ->
                new StorageException(Code.ARCHIVED, "is archived; restore it before it can be read");
            case "RequestTimeout" -> HttpFailures.ofStatus(408, code);
            default -> HttpFailures.ofStatus(status, code);
        };
    }
}
