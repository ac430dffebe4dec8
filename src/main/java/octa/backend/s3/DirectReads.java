package octa.backend.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import octa.backend.http.Download;
import octa.backend.http.HttpFailures;
import octa.backend.http.Transport;
import octa.storage.connection.WebAddress;
import octa.storage.model.StorageException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * Reads objects with a plain GET and Signature Version 4, at the address where the SDK has just listed them. In a fresh
 * JVM the SDK's pipeline takes over 2 ms of processor time a request, which is most of a run of small files.
 */
final class DirectReads {
    private static final String ALGORITHM = "AWS4-HMAC-SHA256";
    private static final String HMAC = "HmacSHA256";
    private static final String HASH_OF_NO_BODY = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";

    private final WebAddress bucket;
    private final String region;
    private final Transport transport;
    private volatile @Nullable Signer signer;

    DirectReads(WebAddress bucket, String region, Transport transport) {
        this.bucket = bucket;
        this.region = region;
        this.transport = transport;
    }

    Download get(AwsCredentials credentials, String key, @Nullable String version, @Nullable String range)
            throws StorageException {
        try {
            URL url = URI.create(bucket + "/" + SdkHttpUtils.urlEncodeIgnoreSlashes(key))
                    .toURL();
            HttpURLConnection request = transport.open(url);
            if (version != null) {
                request.setRequestProperty("If-Match", version);
            }
            if (range != null) {
                request.setRequestProperty("Range", range);
            }
            if (credentials.accessKeyId() != null) {
                signer(credentials).sign(request);
            }
            int status = request.getResponseCode();
            if (!Transport.hasContent(status)) {
                throw S3Refusal.of(status, Transport.errorText(request)).toFailure();
            }
            return Transport.download(request, "ETag");
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw HttpFailures.of(e);
        }
    }

    private Signer signer(AwsCredentials credentials) throws GeneralSecurityException {
        long now = Instant.now().getEpochSecond();
        Signer last = signer;
        if (last == null || last.second != now || !last.credentials.equals(credentials)) {
            last = new Signer(credentials, now, region);
            signer = last;
        }
        return last;
    }

    /** What all the signatures of one second share. */
    private static final class Signer {
        private final AwsCredentials credentials;
        private final long second;
        private final String time;
        private final String scope;
        private final byte[] key;

        Signer(AwsCredentials credentials, long second, String region) throws GeneralSecurityException {
            this.credentials = credentials;
            this.second = second;
            this.time =
                    Instant.ofEpochSecond(second).toString().replace("-", "").replace(":", "");
            this.scope = time.substring(0, 8) + "/" + region + "/s3/aws4_request";
            byte[] derived = ("AWS4" + credentials.secretAccessKey()).getBytes(UTF_8);
            for (String part : scope.split("/", -1)) {
                derived = hmac(derived, part);
            }
            this.key = derived;
        }

        void sign(HttpURLConnection request) throws GeneralSecurityException {
            request.setRequestProperty("x-amz-content-sha256", HASH_OF_NO_BODY);
            request.setRequestProperty("x-amz-date", time);
            String names = "host;x-amz-content-sha256;x-amz-date";
            String headers = "host:" + request.getURL().getAuthority() + "\nx-amz-content-sha256:" + HASH_OF_NO_BODY
                    + "\nx-amz-date:" + time + "\n";
            if (credentials instanceof AwsSessionCredentials session) {
                request.setRequestProperty("x-amz-security-token", session.sessionToken());
                names += ";x-amz-security-token";
                headers += "x-amz-security-token:" + session.sessionToken() + "\n";
            }
            String canonical =
                    "GET\n" + request.getURL().getPath() + "\n\n" + headers + "\n" + names + "\n" + HASH_OF_NO_BODY;
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(canonical.getBytes(UTF_8));
            byte[] signature = hmac(
                    key,
                    ALGORITHM + "\n" + time + "\n" + scope + "\n"
                            + HexFormat.of().formatHex(digest));
            request.setRequestProperty(
                    "Authorization",
                    ALGORITHM + " Credential=" + credentials.accessKeyId() + "/" + scope + ", SignedHeaders=" + names
                            + ", Signature=" + HexFormat.of().formatHex(signature));
        }

        private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(key, HMAC));
            return mac.doFinal(text.getBytes(UTF_8));
        }
    }
}
