package octa.backend.s3;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import octa.backend.http.Download;
import octa.backend.http.Transport;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.awscore.endpoints.AwsEndpointAttribute;
import software.amazon.awssdk.awscore.endpoints.authscheme.SigV4AuthScheme;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * Requests for single objects, addressed and signed by the SDK but sent without its client. In a fresh JVM the client
 * takes over 2 ms of processor time a request, which is most of a run of small files.
 */
final class SignedRequests {
    private static final AwsV4HttpSigner SIGNER = AwsV4HttpSigner.create();

    private final S3Setup setup;
    private final SdkHttpRequest bucket;
    private final String base;
    private final SigV4AuthScheme scheme;

    private SignedRequests(S3Setup setup, URI url, SigV4AuthScheme scheme) {
        this.setup = setup;
        this.scheme = scheme;
        this.base = url.getScheme() + "://" + url.getRawAuthority();
        SdkHttpRequest.Builder request =
                SdkHttpRequest.builder().method(SdkHttpMethod.GET).uri(url);
        this.bucket = (setup.requesterPays() ? request.putHeader("x-amz-request-payer", "requester") : request).build();
    }

    /** Empty for directory buckets and Outposts, which only the client can sign for. */
    static Optional<SignedRequests> to(String bucket, String region, S3Setup setup) {
        Endpoint endpoint = setup.locate(bucket, region);
        return endpoint.attribute(AwsEndpointAttribute.AUTH_SCHEMES).getFirst() instanceof SigV4AuthScheme scheme
                        && scheme.signingName().equals("s3")
                ? Optional.of(new SignedRequests(setup, endpoint.endpointUrl().toUri(), scheme))
                : Optional.empty();
    }

    Download send(ObjectRequest request) throws IOException, S3Refusal {
        // Unless gzip is accepted, R2 and GCS inflate an object that is stored with Content-Encoding: gzip.
        Download answer = send(request, "gzip");
        if (!isCompressedOnTheWay(answer, request.version())) {
            return answer;
        }
        answer.connection().close();
        return send(request, "identity");
    }

    /** A gateway that compresses cannot know the length in advance, or marks the ETag. */
    private static boolean isCompressedOnTheWay(Download answer, @Nullable String version) {
        String tag = answer.version();
        return "gzip".equalsIgnoreCase(answer.headers().apply("Content-Encoding"))
                && (tag == null
                        ? answer.headers().apply("Content-Length") == null
                        : tag.startsWith("W/")
                                || Download.bareTag(tag).endsWith("-gzip")
                                || (version != null && !Download.bareTag(tag).equals(Download.bareTag(version))));
    }

    private Download send(ObjectRequest object, String encoding) throws IOException, S3Refusal {
        String path = bucket.encodedPath() + "/" + SdkHttpUtils.urlEncodeIgnoreSlashes(object.key());
        SdkHttpRequest.Builder request =
                bucket.toBuilder().method(object.method()).encodedPath(path);
        if (object.asksChecksums()) {
            request.putHeader("x-amz-checksum-mode", "ENABLED");
        }
        if (object.part() != null) {
            request.putRawQueryParameter("partNumber", object.part().toString());
            path += "?partNumber=" + object.part();
        }
        Map<String, List<String>> headers = signed(request.build()).headers();
        HttpURLConnection http = setup.transport().open(URI.create(base + path).toURL());
        http.setRequestMethod(object.method().name());
        headers.forEach((name, values) -> http.setRequestProperty(name, values.getFirst()));
        // These stay unsigned, since gateways rewrite them.
        http.setRequestProperty("Accept-Encoding", encoding);
        if (object.version() != null) {
            http.setRequestProperty("If-Match", object.version());
        }
        if (object.range() != null) {
            http.setRequestProperty("Range", object.range());
        }
        int status = http.getResponseCode();
        if (!Transport.hasContent(status)) {
            throw S3Refusal.of(status, http::getHeaderField, Transport.errorText(http));
        }
        return Transport.download(http, "ETag");
    }

    private SdkHttpRequest signed(SdkHttpRequest request) throws IOException {
        AwsCredentials credentials = setup.credentials().get();
        return SIGNER.sign(signing -> signing.identity(credentials)
                        .request(request)
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, scheme.signingName())
                        .putProperty(AwsV4HttpSigner.REGION_NAME, scheme.signingRegion())
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                        .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false))
                .request();
    }
}
