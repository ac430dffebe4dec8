package octa.backend.s3;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import octa.backend.bucket.Bucket;
import octa.backend.http.Download;
import octa.backend.http.HttpFailures;
import octa.storage.connection.WebAddress;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ChecksumMode;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

final class S3Bucket implements Bucket {
    private static final Pattern AMAZON = Pattern.compile("s3([.-][a-z0-9.-]+)?\\.amazonaws\\.com");

    private final String name;
    private final S3Setup setup;
    private final Optional<WebAddress> otherServer;
    private volatile @Nullable RegionalClient current;

    S3Bucket(String name, S3Setup setup) {
        this.name = name;
        this.setup = setup;
        this.otherServer = setup.endpoint()
                .filter(server -> !AMAZON.matcher(server.identity()).matches());
    }

    @Override
    public String identity() {
        return "s3://" + otherServer.map(WebAddress::identity).orElse("amazonaws.com") + "/" + name;
    }

    @Override
    public boolean listsInOrder() {
        return otherServer.isEmpty() && !isDirectoryBucket();
    }

    private boolean isDirectoryBucket() {
        return name.endsWith("--x-s3") || name.endsWith("--xa-s3");
    }

    @Override
    public Listing list(String prefix, @Nullable String token, boolean recursive) throws StorageException {
        // Without URL encoding, XML cannot carry every key.
        ListObjectsV2Response page = call(s3 -> s3.listObjectsV2(request -> request.bucket(name)
                .prefix(prefix)
                .delimiter(recursive ? null : "/")
                .continuationToken(token)
                .encodingType(EncodingType.URL)));
        if (page.isTruncated() == null && page.name() == null) {
            throw HttpFailures.notUnderstood();
        }
        String next = Objects.requireNonNullElse(page.nextContinuationToken(), "");
        if (Objects.equals(page.isTruncated(), true) && next.isEmpty()) {
            throw new StorageException(Code.IO_ERROR, "the server cut the listing short and gave no way to go on");
        }
        return new Listing(
                page.contents().stream().map(this::blob).toList(),
                page.commonPrefixes().stream().map(CommonPrefix::prefix).toList(),
                Objects.equals(page.isTruncated(), false) ? null : next);
    }

    private Blob blob(S3Object object) {
        return new Blob(
                object.key(),
                Objects.requireNonNullElse(object.size(), Entry.UNKNOWN_SIZE),
                object.lastModified(),
                object.eTag(),
                isDirectoryBucket() ? List.of() : S3Checksums.ofTag(object.eTag()));
    }

    @Override
    public Blob describe(String key) throws StorageException {
        HeadObjectResponse head =
                call(s3 -> s3.headObject(request -> request.bucket(name).key(key)));
        return new Blob(
                key,
                Objects.requireNonNullElse(head.contentLength(), Entry.UNKNOWN_SIZE),
                head.lastModified(),
                head.eTag(),
                S3Checksums.of(head, !isDirectoryBucket()));
    }

    @Override
    public List<Checksum> checksums(String key, Entry entry) throws StorageException {
        try {
            return S3Checksums.of(
                    call(s3 -> s3.headObject(request -> request.bucket(name)
                            .key(key)
                            .ifMatch(entry.version())
                            .checksumMode(ChecksumMode.ENABLED))),
                    !isDirectoryBucket());
        } catch (StorageException e) {
            // The checksum of an object under a KMS key takes rights that a reader may lack.
            if (e.code() == Code.PERMISSION_DENIED) {
                return entry.checksums();
            }
            throw e;
        }
    }

    @Override
    public Download get(String key, @Nullable String version, @Nullable String range) throws StorageException {
        RegionalClient known = current;
        // Directory buckets and Outposts are signed for in ways of their own.
        boolean plain = !isDirectoryBucket() && !name.endsWith("--op-s3");
        Optional<DirectReads> direct = known != null && plain ? known.directReads() : Optional.empty();
        if (direct.isPresent()) {
            return direct.get().get(setup.credentials(), key, version, range);
        }
        var body = call(s3 -> s3.getObject(
                request -> request.bucket(name).key(key).ifMatch(version).range(range)));
        SdkHttpResponse head = body.response().sdkHttpResponse();
        return new Download(
                head.statusCode(),
                header -> head.firstMatchingHeader(header).orElse(null),
                body.response().eTag(),
                body,
                body);
    }

    /** Sends a request, and sends it once more if the answer says that the bucket is in another region. */
    private <T> T call(Function<S3Client, T> request) throws StorageException {
        setup.credentials();
        try {
            RegionalClient first = regional();
            try {
                return request.apply(first.sdk());
            } catch (S3Exception e) {
                String region = S3Refusal.of(e).otherRegion(first.region()).orElseThrow(() -> e);
                return request.apply(moveTo(region).sdk());
            }
        } catch (S3Exception e) {
            throw S3Refusal.of(e).toFailure();
        } catch (RuntimeException e) {
            throw HttpFailures.of(e);
        }
    }

    // The client takes long to build, so that is left to the first request, which runs beside other folders' listings.
    private RegionalClient regional() {
        RegionalClient known = current;
        return known != null ? known : start();
    }

    private synchronized RegionalClient start() {
        RegionalClient known = current;
        return known != null ? known : moveTo(setup.region());
    }

    private synchronized RegionalClient moveTo(String region) {
        RegionalClient known = current;
        if (known == null || !known.region().equals(region)) {
            known = new RegionalClient(setup, region);
            current = known;
        }
        return known;
    }
}
