package octa.backend.s3;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.backend.http.HttpFailures;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** An error that the server answered with. */
final class S3Refusal extends Exception {
    private static final long serialVersionUID = 1L;
    private static final Pattern CODE = Pattern.compile("<Code>([^<]+)<");
    private static final Pattern EXPECTED_REGION = Pattern.compile("expecting (?:'|&#39;|&apos;)([\\w-]+)");

    private final int status;
    private final String code;
    private final @Nullable String region;
    private final @Nullable String retryAfter;

    private S3Refusal(int status, String code, Function<String, @Nullable String> headers, String message) {
        this.status = status;
        this.code = code;
        String named = headers.apply("x-amz-bucket-region");
        Matcher expected = EXPECTED_REGION.matcher(message);
        this.region = named == null && expected.find() ? expected.group(1) : named;
        this.retryAfter = headers.apply("Retry-After");
    }

    static S3Refusal of(S3Exception failure) {
        AwsErrorDetails details = failure.awsErrorDetails();
        if (details == null) {
            return new S3Refusal(failure.statusCode(), "", _ -> null, "");
        }
        return new S3Refusal(
                failure.statusCode(),
                Objects.requireNonNullElse(details.errorCode(), ""),
                name -> details.sdkHttpResponse().firstMatchingHeader(name).orElse(null),
                String.valueOf(details.errorMessage()));
    }

    static S3Refusal of(int status, Function<String, @Nullable String> headers, String xml) {
        Matcher code = CODE.matcher(xml);
        return new S3Refusal(status, code.find() ? code.group(1) : "", headers, xml);
    }

    /** Where the server says that the bucket is, if that is not where it was asked for. */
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
            case "SlowDown", "TooManyRequests", "RequestLimitExceeded", "Throttling" ->
                HttpFailures.ofStatus(status < 500 ? 429 : status, code).throttled(retryAfter);
            case "RequestTimeout" -> HttpFailures.ofStatus(408, code);
            default -> HttpFailures.ofStatus(status, code, retryAfter);
        };
    }
}
