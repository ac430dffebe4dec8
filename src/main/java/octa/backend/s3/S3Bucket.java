package octa.backend.s3;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import octa.backend.bucket.Bucket;
import octa.backend.http.Download;
import octa.storage.connection.WebAddress;
import octa.storage.listing.Listing;
import octa.storage.model.CanonicalLocation;
import octa.storage.model.Checksum;
import octa.storage.model.Entry;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.OptionalObjectAttributes;
import software.amazon.awssdk.utils.DateUtils;

final class S3Bucket implements Bucket {
    private static final Pattern AMAZON = Pattern.compile("s3([.-][a-z0-9.-]+)?\\.amazonaws\\.com");
    private static final Pattern ALIAS = Pattern.compile(".*(-s3alias|--ol-s3|--op-s3|--xa-s3)");

    private final String name;
    private final S3Setup setup;
    private final S3Requests requests;
    private final Optional<WebAddress> otherServer;

    S3Bucket(String name, S3Setup setup) {
        this.name = name;
        this.setup = setup;
        this.requests = new S3Requests(name, setup);
        this.otherServer = setup.endpoint()
                .filter(server -> !AMAZON.matcher(server.identity()).matches());
    }

    @Override
    public CanonicalLocation place(String path) {
        String onAmazon = "s3://amazonaws.com/";
        // An access point's alias stands for a bucket that only a request about the account would name.
        Optional<String> partition =
                AwsRegions.partition(setup.endpoint().map(WebAddress::host).orElse(setup.region()));
        String amazonHint =
                partition.orElse("") + onAmazon + (ALIAS.matcher(name).matches() ? "*" : name);
        if (otherServer.isEmpty()) {
            // Keys belong to one partition, so it counts as the login. Journals and plans leave that out.
            String server = partition
                    .map(other -> CanonicalLocation.withLogin(onAmazon + name, other))
                    .orElse(onAmazon + name);
            return new CanonicalLocation(server, path, Set.of(amazonHint));
        }
        // Ceph gives each tenant bucket names of its own, so there a name is known to be one bucket only for one user.
        String bucket = "s3://" + otherServer.get().identity() + "/" + name;
        return new CanonicalLocation(
                CanonicalLocation.withLogin(bucket, setup.credentials().user()),
                path,
                Set.of(otherServer.get().host().endsWith(".amazonaws.com") ? amazonHint : bucket));
    }

    @Override
    public String endpoint() {
        return setup.endpoint()
                .map(WebAddress::toString)
                .orElseGet(() -> "https://s3.amazonaws.com" + (setup.region().startsWith("cn-") ? ".cn" : ""));
    }

    @Override
    public boolean canStartAfter() {
        return !isDirectoryBucket();
    }

    @Override
    public boolean listsInOrder() {
        return otherServer.isEmpty() && !isDirectoryBucket();
    }

    private boolean isDirectoryBucket() {
        return name.endsWith("--x-s3") || name.endsWith("--xa-s3");
    }

    @Override
    public Listing list(String prefix, @Nullable String after, @Nullable String token, boolean recursive)
            throws StorageException {
        // Without URL encoding, XML cannot carry every key.
        ListObjectsV2Request.Builder request = ListObjectsV2Request.builder()
                .prefix(prefix)
                .delimiter(recursive ? null : "/")
                .startAfter(token == null ? after : null)
                .continuationToken(token)
                .encodingType(EncodingType.URL);
        if (otherServer.isEmpty() && !isDirectoryBucket()) {
            request.optionalObjectAttributes(OptionalObjectAttributes.RESTORE_STATUS);
        }
        var answer = new ListingXml(!isDirectoryBucket());
        requests.list(request, answer);
        return answer.page();
    }

    @Override
    public Blob describe(String key) throws StorageException {
        var headers = released(requests.describe(key));
        boolean cold = ListingXml.isArchive(headers.apply("x-amz-storage-class"))
                || headers.apply("x-amz-archive-status") != null;
        return new Blob(
                key,
                length(headers),
                time(headers.apply("Last-Modified")),
                headers.apply("ETag"),
                S3Checksums.of(headers, !isDirectoryBucket()),
                cold && !String.valueOf(headers.apply("x-amz-restore")).contains("expiry-date"));
    }

    @Override
    public List<Checksum> checksums(String key, Entry entry) throws StorageException {
        List<Checksum> all;
        try {
            all = S3Checksums.of(pinnedHead(ObjectRequest.checksums(key, entry.version())), !isDirectoryBucket());
        } catch (StorageException e) {
            // The checksum of an object under a KMS key takes rights that a reader may lack.
            if (e.code() == Code.PERMISSION_DENIED) {
                return entry.checksums();
            }
            throw e;
        }
        if (!entry.hasSize() || all.stream().allMatch(checksum -> checksum.parts() == 0)) {
            return all;
        }
        long firstPart =
                all.stream().allMatch(checksum -> checksum.parts() <= 1) ? entry.size() : firstPart(key, entry);
        return all.stream()
                .map(checksum -> S3Checksums.withPartSize(checksum, firstPart, entry.size()))
                .toList();
    }

    /** Negative if the server does not tell. The object is then read, which shows any real fault. */
    private long firstPart(String key, Entry entry) {
        try {
            return length(pinnedHead(ObjectRequest.firstPart(key, entry.version())));
        } catch (StorageException e) {
            return Entry.UNKNOWN_SIZE;
        }
    }

    /** Not every server honours If-Match, and another version's checksum must not vouch for the listed one. */
    private Function<String, @Nullable String> pinnedHead(ObjectRequest request) throws StorageException {
        var headers = released(requests.send(request));
        String sent = headers.apply("ETag");
        if (sent != null
                && request.version() != null
                && !Download.bareTag(sent).equals(Download.bareTag(request.version()))) {
            throw StorageException.changed();
        }
        return headers;
    }

    private static Function<String, @Nullable String> released(Download answer) {
        answer.release();
        return answer.headers();
    }

    @Override
    public Download get(String key, @Nullable String version, @Nullable String range) throws StorageException {
        return requests.send(ObjectRequest.read(key, version, range));
    }

    private static long length(Function<String, @Nullable String> headers) {
        String length = headers.apply("Content-Length");
        return length != null && length.matches("\\d{1,18}") ? Long.parseLong(length) : Entry.UNKNOWN_SIZE;
    }

    private static @Nullable Instant time(@Nullable String header) {
        try {
            return header == null ? null : DateUtils.parseRfc1123Date(header);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
